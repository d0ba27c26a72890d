import StandInWorld

/// Between a dump's values and the objects that the real calls trade in.
///
/// For what an app can send and a dump cannot hold, there are also `styled`, `url`, `null`, `utf16` and "nan".
enum DumpValues {
    private static let packed: [String: AXValueType] = [
        "point": .cgPoint, "size": .cgSize, "rect": .cgRect, "range": .cfRange,
    ]

    static func object(_ value: Desk.Object, pid: Int) -> AnyObject {
        let (kind, payload) = value.first!
        if let type = packed[kind] { return AXValue(type, (payload as! [Any]).map { $0 as? Double ?? .nan }) }
        switch kind {
        case "text": return payload as! String as NSString
        case "number": return NSNumber(value: payload as? Double ?? .nan)
        case "flag": return NSNumber(value: payload as! Bool)
        case "element": return AXUIElement(pid: pid, id: payload as! Int)
        case "elements": return (payload as! [Int]).map { AXUIElement(pid: pid, id: $0) } as NSArray
        case "error": return AXValue(.axError, [Double(payload as! Int)])
        case "styled": return NSAttributedString(string: payload as! String)
        case "url": return NSURL(string: payload as! String)!
        case "utf16":
            return NSString(
                characters: (payload as! [Int]).map(UInt16.init), length: (payload as! [Int]).count)
        default: return NSNull()
        }
    }

    /// Each run has its `text` and its `attributes`, among which a list is a colour.
    static func attributedString(_ runs: [Desk.Object]) -> NSAttributedString {
        let whole = NSMutableAttributedString(string: "")
        for run in runs {
            var attributes: [NSAttributedString.Key: Any] = [:]
            for (name, value) in run["attributes"] as! Desk.Object {
                attributes[NSAttributedString.Key(name)] = value
                guard let parts = value as? [Double] else { continue }
                attributes[NSAttributedString.Key(name)] = CGColor(parts.map { CGFloat($0) })
            }
            whole.append(NSAttributedString(string: run["text"] as! String, attributes: attributes))
        }
        return whole
    }

    static func value(_ object: AnyObject) -> Desk.Object {
        if let element = object as? AXUIElement { return ["element": element.id] }
        if let value = object as? AXValue {
            return [packed.first { $0.value == value.kind }!.key: value.numbers]
        }
        if let text = object as? String { return ["text": text] }
        if let list = object as? [AXUIElement] { return ["elements": list.map(\.id)] }
        let number = object as! NSNumber
        return CFGetTypeID(object) == CFBooleanGetTypeID()
            ? ["flag": number.boolValue] : ["number": number.doubleValue]
    }
}
