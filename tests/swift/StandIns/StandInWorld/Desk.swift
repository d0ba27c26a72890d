import Foundation

/// The scenario's `apps`. Each is a dump, as rust-core/macos/src/native_dump.rs describes, which may also have:
///
/// - `running: false`, for an app that is only installed;
/// - `staysOpen: true`, for one that does not quit when asked;
/// - `reactions`: `{element, action, set: [{element, attribute, value}], lateMs, blockMs, result}`;
/// - in a window, `paint`: `{rect, colour}` in the window's points.
///
/// The other settings are `frontPid`, `locked`, `privateSymbols`, `heldModifiers`, `layout`, `capture`,
/// `pasteboard` (items, each from type to base64), `pasteboardCount`,
/// `recognized`, `accessibility`, `screenRecording` and `inputMonitoring`.
public enum Desk {
    public typealias Object = [String: Any]

    public static let dumps: [Object] = World.setting("apps", or: [])
    private static var launched: Set<Int> = []
    private static var ended: Set<Int> = []
    private static var activationListener: ((Int) -> Void)?

    public static var running: [Object] {
        World.locked {
            dumps.filter { $0["running"] as? Bool ?? true || launched.contains(pid(of: $0)) }
                .filter { $0["staysOpen"] as? Bool ?? false || !ended.contains(pid(of: $0)) }
        }
    }

    public static var windows: [Object] { running.flatMap { $0["windows"] as? [Object] ?? [] } }

    public static var displays: [Object] {
        dumps.first?["displays"] as? [Object] ?? [["bounds": [0.0, 0, 1512, 982], "scale": 2.0]]
    }

    public static func app(of dump: Object) -> Object { dump["app"] as? Object ?? [:] }
    public static func pid(of dump: Object) -> Int { app(of: dump)["pid"] as? Int ?? 0 }
    public static func window(_ id: UInt32) -> Object? { windows.first { $0["id"] as? Int == Int(id) } }

    public static func rect(_ value: Any?) -> CGRect {
        guard let sides = value as? [Double], sides.count == 4 else { return .zero }
        return CGRect(x: sides[0], y: sides[1], width: sides[2], height: sides[3])
    }

    public static func launch(_ pid: Int) {
        World.locked { _ = launched.insert(pid) }
    }

    public static func askToQuit(_ pid: Int) {
        World.locked { _ = ended.insert(pid) }
    }

    public static func activate(_ pid: Int) {
        World.set("frontPid", to: pid)
        Journal.record("activated", ["pid": pid])
        DispatchQueue.main.async { World.locked { activationListener }?(pid) }
    }

    /// Also takes the command `activate`, with `pid`.
    public static func onActivation(_ listener: @escaping (Int) -> Void) {
        World.locked { activationListener = listener }
        Commands.on("activate") { fields in activate(fields["pid"] as? Int ?? 0) }
    }
}
