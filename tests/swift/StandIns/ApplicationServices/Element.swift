import StandInWorld

private func asking(
    _ element: AXUIElement, reading names: [String] = [], _ answer: (AnsweringApp, Desk.Object) -> AXError
) -> AXError {
    Journal.record("asked")
    guard AXIsProcessTrusted() else { return .apiDisabled }
    guard let app = answeringApp(pid: element.pid) else { return .cannotComplete }
    return app.element(element.id, reading: names).map { answer(app, $0) } ?? .invalidUIElement
}

private func value(_ name: String, of recorded: Desk.Object) -> Desk.Object? {
    (recorded["attributes"] as? Desk.Object)?[name] as? Desk.Object
}

private func lists(_ name: CFString, under key: String, of recorded: Desk.Object) -> Bool {
    (recorded[key] as? [String] ?? []).contains(name as String)
}

// Signature: objc2-application-services 0.3.2. Spelling: @vashp2029/glovebox.
// swift-format-ignore: AlwaysUseLowerCamelCase
public func AXUIElementCreateApplication(_ pid: pid_t) -> AXUIElement {
    AXUIElement(pid: Int(pid), id: answeringApp(pid: Int(pid))?.root ?? 0)
}

// Signature: objc2-application-services 0.3.2. Spelling: @vashp2029/glovebox.
// swift-format-ignore: AlwaysUseLowerCamelCase
public func AXUIElementCreateSystemWide() -> AXUIElement { AXUIElement(pid: 0, id: 0) }

// Signature: objc2-application-services 0.3.2. Spelling: @vashp2029/glovebox.
// swift-format-ignore: AlwaysUseLowerCamelCase
public func AXUIElementSetMessagingTimeout(_ element: AXUIElement, _ timeoutInSeconds: Float) -> AXError {
    Journal.record("messagingTimeout", ["systemWide": element.pid == 0, "seconds": Double(timeoutInSeconds)])
    return .success
}

// Signature: objc2-application-services 0.3.2. Spelling: @vashp2029/glovebox.
// swift-format-ignore: AlwaysUseLowerCamelCase
public func AXUIElementCopyMultipleAttributeValues(
    _ element: AXUIElement, _ attributes: CFArray, _ options: AXCopyMultipleAttributeOptions,
    _ values: UnsafeMutablePointer<CFArray?>
) -> AXError {
    let names = attributes as! [String]
    Journal.record("read", ["element": element.id, "attributes": names, "onMain": Thread.isMainThread])
    return asking(element, reading: names) { _, recorded in
        let absent = ["error": Int(AXError.attributeUnsupported.rawValue)]
        let slots = names.map { DumpValues.object(value($0, of: recorded) ?? absent, pid: element.pid) }
        values.pointee = NSArray(array: slots)
        return .success
    }
}

// Signature: objc2-application-services 0.3.2. Spelling: AXSwift.
// swift-format-ignore: AlwaysUseLowerCamelCase
public func AXUIElementGetAttributeValueCount(
    _ element: AXUIElement, _ attribute: CFString, _ count: UnsafeMutablePointer<CFIndex>
) -> AXError {
    asking(element, reading: [attribute as String]) { _, recorded in
        let listed = value(attribute as String, of: recorded)?["elements"] as? [Int]
        guard let total = (recorded["counts"] as? [String: Int])?[attribute as String] ?? listed?.count else {
            return .attributeUnsupported
        }
        count.pointee = total
        return .success
    }
}

// Signature: objc2-application-services 0.3.2. Spelling: AXSwift.
// swift-format-ignore: AlwaysUseLowerCamelCase
public func AXUIElementCopyAttributeValues(
    _ element: AXUIElement, _ attribute: CFString, _ index: CFIndex, _ maxValues: CFIndex,
    _ values: UnsafeMutablePointer<CFArray?>
) -> AXError {
    asking(element, reading: [attribute as String]) { _, recorded in
        guard let listed = value(attribute as String, of: recorded)?["elements"] as? [Int] else {
            return .attributeUnsupported
        }
        let part = listed.dropFirst(index).prefix(maxValues)
        values.pointee = NSArray(array: part.map { AXUIElement(pid: element.pid, id: $0) })
        return .success
    }
}

/// Knows only ranges of attributed strings. The app gives the whole of one.
// Signature: objc2-application-services 0.3.2. Spelling: public Swift code, project unknown.
// swift-format-ignore: AlwaysUseLowerCamelCase
public func AXUIElementCopyParameterizedAttributeValue(
    _ element: AXUIElement, _ parameterizedAttribute: CFString, _ parameter: CFTypeRef,
    _ result: UnsafeMutablePointer<CFTypeRef?>
) -> AXError {
    let name = parameterizedAttribute as String
    return asking(element, reading: [name]) { _, recorded in
        guard let runs = value(name, of: recorded)?["runs"] as? [Desk.Object] else {
            return .parameterizedAttributeUnsupported
        }
        let whole = DumpValues.attributedString(runs)
        guard let span = parameter as? AXValue, span.kind == .cfRange else { return .illegalArgument }
        let range = NSRange(location: Int(span.numbers[0]), length: Int(span.numbers[1]))
        guard range.upperBound <= whole.length else { return .illegalArgument }
        result.pointee = whole.attributedSubstring(from: range)
        return .success
    }
}

// Signature: objc2-application-services 0.3.2. Spelling: @vashp2029/glovebox.
// swift-format-ignore: AlwaysUseLowerCamelCase
public func AXUIElementCopyActionNames(_ element: AXUIElement, _ names: UnsafeMutablePointer<CFArray?>)
    -> AXError
{
    asking(element) { _, recorded in
        names.pointee = (recorded["actions"] as? [String] ?? []) as CFArray
        return .success
    }
}

// Signature: objc2-application-services 0.3.2. Spelling: @vashp2029/glovebox.
// swift-format-ignore: AlwaysUseLowerCamelCase
public func AXUIElementIsAttributeSettable(
    _ element: AXUIElement, _ attribute: CFString, _ settable: UnsafeMutablePointer<DarwinBoolean>
) -> AXError {
    asking(element) { _, recorded in
        settable.pointee = DarwinBoolean(lists(attribute, under: "settable", of: recorded))
        return .success
    }
}

// Signature: objc2-application-services 0.3.2. Spelling: @vashp2029/glovebox.
// swift-format-ignore: AlwaysUseLowerCamelCase
public func AXUIElementSetAttributeValue(_ element: AXUIElement, _ attribute: CFString, _ value: CFTypeRef)
    -> AXError
{
    let (name, written) = (attribute as String, DumpValues.value(value))
    Journal.record("set", ["pid": element.pid, "element": element.id, "attribute": name, "value": written])
    return asking(element) { app, recorded in
        if element.id == app.root, name == "AXFrontmost" {
            Desk.activate(element.pid)
            return .success
        }
        guard lists(attribute, under: "settable", of: recorded) else { return .attributeUnsupported }
        return app.set(name, of: element.id, to: written)
    }
}

// Signature: objc2-application-services 0.3.2. Spelling: @vashp2029/glovebox.
// swift-format-ignore: AlwaysUseLowerCamelCase
public func AXUIElementPerformAction(_ element: AXUIElement, _ action: CFString) -> AXError {
    Journal.record("perform", ["pid": element.pid, "element": element.id, "action": action as String])
    return asking(element) { app, recorded in
        guard lists(action, under: "actions", of: recorded) else { return .actionUnsupported }
        return app.perform(action as String, on: element.id)
    }
}
