import ApplicationServices
import Foundation

extension AttributeValue {
    /// An app may put anything in a slot.
    static func of(_ object: CFTypeRef) -> AttributeValue {
        understood(object) ?? AttributeValue(error: AXError.noValue.rawValue)
    }

    /// The handles of those that are elements.
    static func handles(in objects: [CFTypeRef]) -> [UInt64] {
        objects.compactMap { handle(of: $0) }
    }

    private static func handle(of object: CFTypeRef) -> UInt64? {
        guard CFGetTypeID(object) == AXUIElementGetTypeID() else { return nil }
        // Swift cannot check a cast to a Core Foundation type, so this one cannot fail.
        return Handles.handle(for: object as! AXUIElement)
    }

    private static func understood(_ object: CFTypeRef) -> AttributeValue? {
        if let element = handle(of: object) { return AttributeValue(element: element) }
        if CFGetTypeID(object) == AXValueGetTypeID() { return unpacked(object as! AXValue) }
        if let string = object as? String { return wellFormed(string) }
        if let number = object as? NSNumber {
            if CFGetTypeID(object) == CFBooleanGetTypeID() { return AttributeValue(flag: number.boolValue) }
            return number.doubleValue.isFinite ? AttributeValue(number: number.doubleValue) : nil
        }
        if let list = object as? [CFTypeRef] { return AttributeValue(elements: handles(in: list)) }
        if let styled = object as? NSAttributedString { return wellFormed(styled.string) }
        if let url = object as? URL { return wellFormed(url.absoluteString) }
        return nil
    }

    /// An app's text may hold half of a surrogate pair, which JSON cannot.
    static func wellFormed(_ string: String) -> AttributeValue {
        AttributeValue(text: String(decoding: Array(string.utf16), as: UTF16.self))
    }

    private static func unpacked(_ value: AXValue) -> AttributeValue? {
        switch AXValueGetType(value) {
        case .cgPoint:
            var point = CGPoint.zero
            guard AXValueGetValue(value, .cgPoint, &point) else { return nil }
            return finite(point.x, point.y).map { AttributeValue(point: $0) }
        case .cgSize:
            var size = CGSize.zero
            guard AXValueGetValue(value, .cgSize, &size) else { return nil }
            return finite(size.width, size.height).map { AttributeValue(size: $0) }
        case .cgRect:
            var rect = CGRect.zero
            guard AXValueGetValue(value, .cgRect, &rect) else { return nil }
            return finite(rect: rect).map { AttributeValue(rect: $0) }
        case .cfRange:
            var range = CFRange(location: 0, length: 0)
            guard AXValueGetValue(value, .cfRange, &range) else { return nil }
            return AttributeValue(range: [range.location, range.length])
        case .axError:
            var code: Int32 = 0
            return AXValueGetValue(value, .axError, &code) ? AttributeValue(error: code) : nil
        default:
            return nil
        }
    }
}
