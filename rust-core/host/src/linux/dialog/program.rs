//! How zenity and kdialog are asked, and how they answer.

use std::env;
use std::process::Command;

use desktop::Answer;

const TITLE: &str = "--title=Glovebox";
const DENY: &str = "Deny";
const THIS_SESSION: &str = "Allow for This Session";
const ALWAYS: &str = "Always Allow";
/// The first has the focus.
const CHOICES: [&str; 3] = [DENY, THIS_SESSION, ALWAYS];

#[derive(Clone, Copy)]
pub enum Program {
    Zenity,
    Kdialog,
}

impl Program {
    pub fn installed() -> Option<Self> {
        let on_kde = env::var("XDG_CURRENT_DESKTOP").is_ok_and(|desktop| desktop.contains("KDE"));
        let order = if on_kde { [Self::Kdialog, Self::Zenity] } else { [Self::Zenity, Self::Kdialog] };
        order.into_iter().find(|program| which::which(program.name()).is_ok())
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Zenity => "zenity",
            Self::Kdialog => "kdialog",
        }
    }

    /// In the C locale, zenity refuses arguments that are not ASCII.
    fn command(self) -> Command {
        let mut command = Command::new(self.name());
        command.env("LC_ALL", "C.UTF-8").arg(TITLE);
        command
    }

    /// Both forms print what was typed.
    pub fn ask_to_type(self, question: &str) -> Command {
        let mut command = self.command();
        match self {
            // One underscore would mark a mnemonic.
            Self::Zenity => command.args(["--entry", &format!("--text={}", question.replace('_', "__"))]),
            Self::Kdialog => command.arg(format!("--inputbox={}", rich_text(question))),
        };
        command
    }

    /// Both forms print the choice. An exit code never approves, since a failure has one too.
    pub fn ask_to_choose(self, question: &str) -> Command {
        let mut command = self.command();
        // Keys can be watched only on X11.
        command.envs([("GDK_BACKEND", "x11"), ("QT_QPA_PLATFORM", "xcb")]);
        match self {
            Self::Zenity => command
                .args(["--question", "--switch", "--no-markup", "--width=460", &format!("--text={question}")])
                .args(CHOICES.map(|choice| format!("--extra-button={choice}"))),
            Self::Kdialog => command
                .args([format!("--menu={}", rich_text(question)), format!("--default={DENY}")])
                .args(CHOICES.into_iter().flat_map(|choice| [choice, choice])),
        };
        command
    }
}

/// Qt guesses whether a label is markup, so the safe form is markup with everything escaped.
fn rich_text(text: &str) -> String {
    let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("<qt>{}</qt>", escaped.replace('\n', "<br>"))
}

/// False if the program failed.
pub fn has_answered(code: Option<i32>) -> bool {
    matches!(code, Some(0 | 1))
}

pub fn choice(printed: &str) -> Answer {
    match printed.trim() {
        THIS_SESSION => Answer::ThisSession,
        ALWAYS => Answer::Always,
        _ => Answer::Deny,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_printed_choice_approves() {
        let answer = |code, printed| has_answered(code).then(|| choice(printed));
        assert_eq!(answer(Some(1), "Always Allow\n"), Some(Answer::Always));
        assert_eq!(answer(Some(0), "Allow for This Session\n"), Some(Answer::ThisSession));
        assert_eq!(answer(Some(0), ""), Some(Answer::Deny));
        assert_eq!(answer(Some(255), ""), None);
        assert_eq!(answer(None, "Always Allow\n"), None);
    }

    #[test]
    fn markup_in_a_name_stays_text() {
        assert_eq!(rich_text("<b>A&B\nC"), "<qt>&lt;b&gt;A&amp;B<br>C</qt>");
    }
}
