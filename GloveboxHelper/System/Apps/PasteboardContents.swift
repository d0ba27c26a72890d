import AppKit

/// The general pasteboard's items, each in all its types.
public struct PasteboardContents: Codable {
    struct Flavor: Codable {
        let kind: String
        let data: Data?
    }

    let changeCount: Int
    let items: [[Flavor]]

    public static func read() -> PasteboardContents {
        let board = NSPasteboard.general
        // Counted first, so that a copy during the read makes the next write fail.
        let count = board.changeCount
        let items = (board.pasteboardItems ?? []).map { item in
            item.types.map { Flavor(kind: $0.rawValue, data: item.data(forType: $0)) }
        }
        return PasteboardContents(changeCount: count, items: items)
    }

    /// Gives the new count, or `nil` if the pasteboard has changed since `changeCount` and is left alone.
    public func write() -> Int? {
        let written = items.map { flavors -> NSPasteboardItem in
            let item = NSPasteboardItem()
            for flavor in flavors {
                guard let data = flavor.data else { continue }
                _ = item.setData(data, forType: NSPasteboard.PasteboardType(flavor.kind))
            }
            return item
        }
        let board = NSPasteboard.general
        guard board.changeCount == changeCount else { return nil }
        let count = board.prepareForNewContents(with: .currentHostOnly)
        if !written.isEmpty { _ = board.writeObjects(written) }
        return count
    }
}
