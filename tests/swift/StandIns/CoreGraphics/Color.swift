// Signature: Apple's documentation. Spelling: public Swift code, project unknown.
public enum CGColorRenderingIntent: Int32, Sendable {
    case defaultIntent
}

// Signatures: Apple's documentation. Spelling: public Swift code, project unknown.
public class CGColor: NSObject, StandInCFType {
    public static let standInTypeID: CFTypeID = 110
    public class var typeID: CFTypeID { standInTypeID }
    /// Grey and alpha, or red, green, blue and alpha.
    public let components: [CGFloat]?

    package init(_ components: [CGFloat]) {
        self.components = components
    }

    public func converted(to _: CGColorSpace, intent: CGColorRenderingIntent, options: CFDictionary?)
        -> CGColor?
    {
        guard let parts = components, parts.count == 2 else { return self }
        return CGColor([parts[0], parts[0], parts[0], parts[1]])
    }
}
