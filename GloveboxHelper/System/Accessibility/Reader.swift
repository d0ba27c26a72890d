import ApplicationServices
import Foundation

/// Reads many elements in one crossing of the bridge.
public enum Reader {
    /// Stops early, but never before the first answer, once the batch's time is spent.
    public static func read(_ batch: ReadBatch) -> [ElementReading] {
        let end = deadline(afterMilliseconds: batch.budgetMs)
        var readings: [ElementReading] = []
        for request in batch.reads {
            readings.append(answer(request))
            if DispatchTime.now() >= end { break }
        }
        return readings
    }

    private static func answer(_ request: ElementRead) -> ElementReading {
        guard let element = Handles.element(for: request.element) else {
            return ElementReading(error: AXError.invalidUIElement.rawValue)
        }
        var reading = request.attributes.isEmpty ? ElementReading() : values(request.attributes, of: element)
        guard reading.error == 0 else { return reading }
        if request.actions { reading.actions = actions(of: element) }
        reading.settable = request.settable.map { isSettable($0, of: element) }
        reading.counts = request.counts.map { count($0, of: element) }
        if let wanted = request.slice { reading.slice = prefix(wanted, of: element) }
        if request.windowId { reading.windowId = windowID(of: element) }
        if let range = request.styledRange { reading.runs = TextRun.all(in: range, of: element) }
        return reading
    }

    private static func values(_ names: [String], of element: AXUIElement) -> ElementReading {
        var slots: CFArray?
        let options = AXCopyMultipleAttributeOptions(rawValue: 0)
        let status = AXUIElementCopyMultipleAttributeValues(element, names as CFArray, options, &slots)
        guard status == .success else { return ElementReading(error: status.rawValue) }
        guard let objects = slots as? [CFTypeRef], objects.count == names.count else {
            return ElementReading(error: AXError.failure.rawValue)
        }
        return ElementReading(values: objects.map { AttributeValue.of($0) })
    }

    private static func actions(of element: AXUIElement) -> [String] {
        var names: CFArray?
        guard AXUIElementCopyActionNames(element, &names) == .success else { return [] }
        return (names as? [String]) ?? []
    }

    private static func isSettable(_ name: String, of element: AXUIElement) -> Bool {
        var settable: DarwinBoolean = false
        let status = AXUIElementIsAttributeSettable(element, name as CFString, &settable)
        return status == .success && settable.boolValue
    }

    private static func count(_ name: String, of element: AXUIElement) -> Int {
        var total: CFIndex = 0
        let status = AXUIElementGetAttributeValueCount(element, name as CFString, &total)
        return status == .success ? max(total, 0) : 0
    }

    private static func prefix(_ wanted: ElementRead.ListPrefix, of element: AXUIElement) -> [UInt64] {
        var members: CFArray?
        let limit = CFIndex(clamping: wanted.max)
        let status = AXUIElementCopyAttributeValues(element, wanted.attribute as CFString, 0, limit, &members)
        guard status == .success, let objects = members as? [CFTypeRef] else { return [] }
        return AttributeValue.handles(in: objects)
    }

    private static func windowID(of element: AXUIElement) -> UInt32 {
        guard let elementWindow = PrivateSymbols.elementWindow else { return 0 }
        var id: UInt32 = 0
        let status = withAddress(of: element) { elementWindow($0, &id) }
        return status == 0 ? id : 0
    }
}
