// These mirror the types in rust-core/macos/src/native.rs, which says what each field means.

public struct ReadBatch: Decodable {
    let reads: [ElementRead]
    let budgetMs: UInt64
}

struct ElementRead: Decodable {
    struct ListPrefix: Decodable {
        let attribute: String
        let max: UInt64
    }

    let element: UInt64
    let attributes: [String]
    let actions: Bool
    let settable: [String]
    let counts: [String]
    let slice: ListPrefix?
    let windowId: Bool
    let styledRange: [Int]?
}

public struct ElementReading: Encodable {
    var error: Int32 = 0
    var values: [AttributeValue] = []
    var actions: [String] = []
    var settable: [Bool] = []
    var counts: [Int] = []
    var slice: [UInt64] = []
    var windowId: UInt32 = 0
    var runs: [TextRun] = []
}
