// swift-tools-version: 5.9
// Build with GloveboxHelper/build.sh, which first makes the Rust library and its Swift bindings.

import PackageDescription

#if os(Linux)
    /// Modules named as Apple's are, so that the app's source builds and runs unchanged. Each lists its imports.
    let standIns: KeyValuePairs<String, [Target.Dependency]> = [
        "StandInWorld": [],
        "DarwinFoundation": ["StandInWorld"],
        "CoreGraphics": ["DarwinFoundation"],
        "ApplicationServices": ["CoreGraphics"],
        "Carbon": ["ApplicationServices"],
        "AppKit": ["ApplicationServices"],
        "ScreenCaptureKit": ["CoreGraphics"],
        "Vision": ["CoreGraphics"],
    ]
    /// Linux cannot compile `@objc`. The AppKit stand-in has a twin of what this folder declares.
    let needsObjectiveC = ["ObjectiveC"]
#else
    let standIns: KeyValuePairs<String, [Target.Dependency]> = [:]
    let needsObjectiveC: [String] = []
#endif

let frameworks: [Target.Dependency] = standIns.map { .target(name: $0.key) }
let standInTargets: [Target] = standIns.map {
    .target(name: $0.key, dependencies: $0.value, path: "tests/swift/StandIns/\($0.key)")
}

let appTargets: [Target] = [
    .executableTarget(name: "GloveboxHelper", dependencies: ["GloveboxBridge"], path: "GloveboxHelper/Main"),
    .target(
        name: "GloveboxBridge",
        dependencies: ["GloveboxFFI", "GloveboxSystem", "GloveboxUI"],
        path: "GloveboxHelper/Bridge",
        linkerSettings: [.linkedLibrary("glovebox_bridge")]
    ),
    .target(name: "GloveboxFFI", path: "GloveboxHelper/FFI"),
    .target(name: "GloveboxSystem", dependencies: frameworks, path: "GloveboxHelper/System"),
    .target(
        name: "GloveboxUI", dependencies: frameworks, path: "GloveboxHelper/UI", exclude: needsObjectiveC),
]

let package = Package(
    name: "GloveboxHelper",
    platforms: [.macOS(.v14)],
    products: [.executable(name: "GloveboxHelper", targets: ["GloveboxHelper"])],
    targets: appTargets + standInTargets
)
