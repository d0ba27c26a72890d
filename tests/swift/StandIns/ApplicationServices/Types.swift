@_exported import CoreGraphics

// A C enum, which may hold numbers that have no case here.
// Signature: objc2-application-services 0.3.2. Spelling: @vashp2029/glovebox, AltTab.
public enum AXError: Int32, Sendable {
    case success = 0
    case failure = -25200
    case illegalArgument = -25201
    case invalidUIElement = -25202
    case cannotComplete = -25204
    case attributeUnsupported = -25205
    case actionUnsupported = -25206
    case notImplemented = -25208
    case apiDisabled = -25211
    case noValue = -25212
    case parameterizedAttributeUnsupported = -25213
}

// Signature: objc2-application-services 0.3.2. Spelling: @vashp2029/glovebox, AltTab, AXSwift.
public struct AXCopyMultipleAttributeOptions: OptionSet, Sendable {
    public let rawValue: UInt32

    public init(rawValue: UInt32) {
        self.rawValue = rawValue
    }
}

// As on a Mac, each read makes a new object, which equals the others for the same element.
// Signature: objc2-application-services 0.3.2. Spelling: AltTab, for `Hashable` too.
public class AXUIElement: Hashable, StandInCFType {
    public static let standInTypeID: CFTypeID = 100
    let pid: Int
    let id: Int

    init(pid: Int, id: Int) {
        (self.pid, self.id) = (pid, id)
    }

    public static func == (left: AXUIElement, right: AXUIElement) -> Bool {
        (left.pid, left.id) == (right.pid, right.id)
    }

    public func hash(into hasher: inout Hasher) {
        hasher.combine(id)
    }
}

// Signatures: objc2-application-services 0.3.2. Spelling: @vashp2029/glovebox, AltTab.
// swift-format-ignore: AlwaysUseLowerCamelCase
public func AXUIElementGetTypeID() -> CFTypeID { AXUIElement.standInTypeID }

// Signatures: objc2-application-services 0.3.2. Spelling: @vashp2029/glovebox, AltTab.
// swift-format-ignore: AlwaysUseLowerCamelCase
public func AXIsProcessTrusted() -> Bool { Grant.accessibility.isGiven }

// Signature: objc2-application-services 0.3.2. Spelling: @vashp2029/glovebox, blade-computer-use.
// swift-format-ignore: AlwaysUseLowerCamelCase
public func AXIsProcessTrustedWithOptions(_ options: CFDictionary?) -> Bool {
    options?["AXTrustedCheckOptionPrompt"] as? Bool == true
        ? Grant.accessibility.request() : AXIsProcessTrusted()
}
