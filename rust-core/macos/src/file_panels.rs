//! The parts of an open or save panel, known by AppKit's identifiers, which are the same in every language.

use desktop::{Details, PanelPart};

use crate::attributes::Attributes;

pub fn part(element: &Attributes) -> Option<PanelPart> {
    Some(match element.text("AXIdentifier") {
        "open-panel" => PanelPart::OpenPanel,
        "save-panel" => PanelPart::SavePanel,
        "GoToWindow" => PanelPart::PathSheet,
        "PathTextField" => PanelPart::PathField,
        "saveAsNameTextField" => PanelPart::NameField,
        "where popup" => PanelPart::Folder,
        _ => return None,
    })
}

pub fn details(element: &Attributes) -> Option<Box<Details>> {
    let (panel_part, is_default) = (part(element), element.text("AXIdentifier") == "OKButton");
    (is_default || panel_part.is_some())
        .then(|| Box::new(Details { panel_part, is_default, ..Details::default() }))
}
