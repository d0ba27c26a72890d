import ApplicationServices
import Foundation

/// Mirrors the type in rust-core/macos/src/native.rs.
struct TextRun: Encodable {
    var fontName: String?
    var fontFamily: String?
    var fontSize: Double?
    var bold: Double?
    var italic: Double?
    var underline: Double?
    var color: [Double]?
    var background: [Double]?

    /// `range` is a location and a length. Empty on an error.
    static func all(in range: [Int], of element: AXUIElement) -> [TextRun] {
        guard let parameter = AttributeValue(range: range).object() else { return [] }
        let name = "AXAttributedStringForRange" as CFString
        var answer: CFTypeRef?
        let status = AXUIElementCopyParameterizedAttributeValue(element, name, parameter, &answer)
        guard status == .success, let styled = answer as? NSAttributedString else { return [] }
        var runs: [TextRun] = []
        let whole = NSRange(location: 0, length: styled.length)
        styled.enumerateAttributes(in: whole, options: []) { attributes, _, _ in runs.append(of(attributes)) }
        return runs
    }

    private static func of(_ attributes: [NSAttributedString.Key: Any]) -> TextRun {
        let font = attributes[NSAttributedString.Key("AXFont")] as? [String: Any] ?? [:]
        return TextRun(
            fontName: text(font["AXFontName"]),
            fontFamily: text(font["AXFontFamily"]),
            fontSize: number(font["AXFontSize"]),
            bold: number(font["AXFontBold"]),
            italic: number(font["AXFontItalic"]),
            underline: number(attributes[NSAttributedString.Key("AXUnderline")]),
            color: channels(attributes[NSAttributedString.Key("AXForegroundColor")]),
            background: channels(attributes[NSAttributedString.Key("AXBackgroundColor")]))
    }

    private static func text(_ value: Any?) -> String? {
        (value as? String).flatMap { AttributeValue.wellFormed($0).text }
    }

    private static func number(_ value: Any?) -> Double? {
        guard let number = value as? NSNumber, number.doubleValue.isFinite else { return nil }
        return number.doubleValue
    }

    /// An app's colour may be in any space, such as grey.
    private static func channels(_ value: Any?) -> [Double]? {
        guard let value = value else { return nil }
        let object = value as AnyObject
        guard CFGetTypeID(object) == CGColor.typeID, let space = CGColorSpace(name: CGColorSpace.sRGB) else {
            return nil
        }
        let converted = (object as! CGColor).converted(to: space, intent: .defaultIntent, options: nil)
        guard let parts = converted?.components, parts.count == 4 else { return nil }
        return finite(parts[0], parts[1], parts[2], parts[3])
    }
}
