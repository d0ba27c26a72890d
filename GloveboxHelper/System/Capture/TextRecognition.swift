import CoreGraphics
import Foundation
import Vision

public struct RecognizedLine: Encodable {
    let text: String
    let confidence: Double
    /// From 0 to 1, from the bottom left.
    let bounds: [Double]
    /// The bounds of each word that Vision can place.
    let words: [[Double]]
}

public enum TextRecognition {
    /// This blocks, at the first call for seconds.
    public static func recognize(_ pixels: Pixels, languages: [String]) -> Result<
        [RecognizedLine], SystemFailure
    > {
        let outcome = pixels.withImage { lines(in: $0, languages: languages) }
        return outcome ?? .failure(SystemFailure(message: "the picture is empty or malformed"))
    }

    private static func lines(in image: CGImage, languages: [String]) -> Result<
        [RecognizedLine], SystemFailure
    > {
        let request = VNRecognizeTextRequest()
        request.recognitionLevel = .accurate
        // Correction would rewrite identifiers and numbers.
        request.usesLanguageCorrection = false
        if languages.isEmpty {
            request.automaticallyDetectsLanguage = true
        } else {
            request.recognitionLanguages = languages
        }
        do {
            try VNImageRequestHandler(cgImage: image, options: [:]).perform([request])
        } catch {
            return .failure(SystemFailure(message: error.localizedDescription))
        }
        return .success((request.results ?? []).compactMap { line(from: $0) })
    }

    private static func line(from observation: VNRecognizedTextObservation) -> RecognizedLine? {
        guard let best = observation.topCandidates(1).first, best.confidence.isFinite,
            let bounds = finite(rect: observation.boundingBox)
        else { return nil }
        let text = best.string
        let words = text.split(whereSeparator: \.isWhitespace).compactMap { word -> [Double]? in
            guard let box = try? best.boundingBox(for: word.startIndex..<word.endIndex) else { return nil }
            return finite(rect: box.boundingBox)
        }
        return RecognizedLine(text: text, confidence: Double(best.confidence), bounds: bounds, words: words)
    }
}
