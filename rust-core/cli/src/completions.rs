//! `glovebox completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::arguments::Arguments;
use crate::output::{Outcome, say};

#[derive(Args)]
#[command(after_help = "Examples:
  glovebox completions bash > ~/.local/share/bash-completion/completions/glovebox
  glovebox completions fish > ~/.config/fish/completions/glovebox.fish
  source <(glovebox completions zsh)")]
pub struct CompletionsArguments {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(arguments: CompletionsArguments) -> Outcome {
    // The generator panics if a write fails, as it does on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Arguments::command(), "glovebox", &mut script);
    say(String::from_utf8_lossy(&script).trim_end())
}
