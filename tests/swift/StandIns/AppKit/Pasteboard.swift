import StandInWorld

// Signature: Apple's documentation. Spelling: Maccy.
public protocol NSPasteboardWriting {}

// Signatures: Apple's documentation. Spelling: Maccy; for `setData`, public Swift code, project unknown.
open class NSPasteboardItem: NSObject, NSPasteboardWriting {
    var contents: [String: String] = [:]

    open var types: [NSPasteboard.PasteboardType] { contents.keys.sorted().map { .init($0) } }

    open func data(forType type: NSPasteboard.PasteboardType) -> Data? {
        contents[type.rawValue].flatMap { Data(base64Encoded: $0) }
    }

    open func setData(_ data: Data, forType type: NSPasteboard.PasteboardType) -> Bool {
        contents[type.rawValue] = data.base64EncodedString()
        return true
    }
}

// Signatures: Apple's documentation.
// Spelling: Maccy; for `prepareForNewContents` and `writeObjects`, public Swift code, project unknown.
open class NSPasteboard: NSObject {
    public struct PasteboardType: Hashable, Sendable {
        public let rawValue: String
        public init(_ rawValue: String) { self.rawValue = rawValue }
    }

    public struct ContentsOptions: OptionSet, Sendable {
        public let rawValue: UInt
        public init(rawValue: UInt) { self.rawValue = rawValue }
        public static let currentHostOnly = ContentsOptions(rawValue: 1)
    }

    open class var general: NSPasteboard { NSPasteboard() }
    open var changeCount: Int { World.setting("pasteboardCount", or: 0) }

    open var pasteboardItems: [NSPasteboardItem]? {
        World.setting("pasteboard", or: [[String: String]]()).map { contents in
            let item = NSPasteboardItem()
            item.contents = contents
            return item
        }
    }

    open func prepareForNewContents(with options: ContentsOptions = []) -> Int {
        World.set("pasteboardCount", to: changeCount + 1)
        World.set("pasteboard", to: [[String: String]]())
        Journal.record("pasteboardCleared", ["hostOnly": options.contains(.currentHostOnly)])
        return changeCount
    }

    open func writeObjects(_ objects: [NSPasteboardWriting]) -> Bool {
        let items = objects.map { ($0 as! NSPasteboardItem).contents }
        World.set("pasteboard", to: items)
        Journal.record("pasteboardWritten", ["items": items])
        return true
    }
}
