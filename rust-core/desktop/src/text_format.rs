//! How a stretch of text looks.

/// Each part is `None` where the app does not tell.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize, serde::Serialize)]
#[serde(default)]
pub struct TextFormat {
    /// The family.
    pub font: Option<String>,
    /// In points, or in a tab in CSS pixels.
    pub size: Option<f64>,
    pub bold: Option<bool>,
    pub italic: Option<bool>,
    pub underline: Option<bool>,
    /// As "#rrggbb".
    pub color: Option<String>,
    pub background: Option<String>,
    /// The name of the paragraph's style.
    pub style: Option<String>,
}

impl TextFormat {
    pub fn color_name([red, green, blue]: [u8; 3]) -> String {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}
