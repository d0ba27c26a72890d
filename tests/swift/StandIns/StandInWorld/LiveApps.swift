import Foundation

/// Apps that another process plays, as in tests/e2e/macos/apps. They take the place of the scenario's `apps`
/// when its `liveApps` names a Unix socket.
///
/// Each call is one connection, with one JSON line each way. The call `listen` stays open, and gets a line for
/// each thing that the apps announce. A call carries the pasteboard, and its answer what an app has `copied`.
public enum LiveApps {
    private static let path = World.setting("liveApps", or: "")
    private static var listeners: [String: (Desk.Object) -> Void] = [:]

    private static let reader: Void = {
        let connection = Connection(path: path, sending: ["call": "listen"])
        // The first line says that no later announcement will be missed.
        _ = connection.receive()
        Thread.detachNewThread {
            while let news = connection.receive() {
                World.locked { listeners[news["event"] as! String] }?(news)
            }
        }
    }()

    public static var areInUse: Bool { !path.isEmpty }

    @discardableResult
    public static func ask(_ call: String, _ fields: Desk.Object = [:]) -> Desk.Object {
        var request = fields
        request["call"] = call
        request["pasteboard"] = World.setting("pasteboard", or: [[String: String]]())
        guard let answer = Connection(path: path, sending: request).receive() else {
            fatalError("The live apps did not answer \(request).")
        }
        if let copied = answer["copied"] as? [[String: String]] {
            World.locked {
                World.set("pasteboardCount", to: World.setting("pasteboardCount", or: 0) + 1)
                World.set("pasteboard", to: copied)
            }
            Journal.record("pasteboardWritten", ["items": copied])
        }
        return answer
    }

    /// Replaces any earlier listener for that event.
    public static func on(_ event: String, _ listener: @escaping (Desk.Object) -> Void) {
        guard areInUse else { return }
        World.locked { listeners[event] = listener }
        reader
    }
}

private final class Connection: @unchecked Sendable {
    private let descriptor = socket(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    private var unread: [UInt8] = []

    init(path: String, sending request: Desk.Object) {
        var address = sockaddr_un()
        address.sun_family = sa_family_t(AF_UNIX)
        withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.utf8) }
        let status = withUnsafeBytes(of: address) {
            connect(descriptor, $0.baseAddress!.assumingMemoryBound(to: sockaddr.self), socklen_t($0.count))
        }
        guard status == 0, let line = try? JSONSerialization.data(withJSONObject: request) else {
            fatalError("Cannot send \(request) to \(path).")
        }
        FileHandle(fileDescriptor: descriptor).write(line + Data("\n".utf8))
    }

    deinit { close(descriptor) }

    /// `nil` once the other side has closed.
    func receive() -> Desk.Object? {
        var chunk = [UInt8](repeating: 0, count: 4096)
        while true {
            if let end = unread.firstIndex(of: UInt8(ascii: "\n")) {
                let line = Data(unread[..<end])
                unread.removeSubrange(...end)
                return try? JSONSerialization.jsonObject(with: line) as? Desk.Object
            }
            let count = read(descriptor, &chunk, chunk.count)
            if count < 0, errno == EINTR { continue }
            guard count > 0 else { return nil }
            unread += chunk[..<count]
        }
    }
}
