//! Where `glovebox run` gets its code.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use kernel::limits::MAX_SCRIPT_BYTES;

/// UTF-16 takes up to two bytes for each of UTF-8, after its mark. The kernel checks the exact size.
const MAX_FILE_BYTES: usize = 2 * MAX_SCRIPT_BYTES + 2;

pub fn load(argument: Option<&OsStr>, file: Option<&Path>) -> Result<String, String> {
    let code = match (argument, file) {
        (_, Some(path)) => read_file(path)?,
        (None, None) => read(io::stdin(), "standard input")?,
        (Some(text), None) if text == "-" => read(io::stdin(), "standard input")?,
        (Some(text), None) if names_a_file(text) => read_file(Path::new(text))?,
        (Some(text), None) => text.to_str().ok_or("The code is not UTF-8 text.")?.into(),
    };
    if code.trim().is_empty() {
        return Err("The script is empty. Give code, a file or standard input: glovebox run 'help()'".into());
    }
    // A shebang becomes a comment of the same length, so positions in errors stay true.
    Ok(code.strip_prefix("#!").map_or(code.clone(), |rest| format!("//{rest}")))
}

/// A mistyped path must not run as code, and a variable must not run a file that shares its name.
fn names_a_file(argument: &OsStr) -> bool {
    let text = argument.to_string_lossy();
    let path = Path::new(argument);
    if text.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '$')) {
        return false;
    }
    if path.exists() {
        return true;
    }
    let lower = text.to_lowercase();
    let script_name = [".js", ".mjs", ".cjs", ".ts"].iter().any(|ending| lower.ends_with(ending));
    let has_code =
        text.contains(['=', ';', '"', '`', '\n', '{']) || text.contains("//") || text.contains(").");
    // No JavaScript begins like this.
    ["./", "../", "~/"].iter().any(|start| text.starts_with(start))
        || script_name
            && (!has_code || text.starts_with('/') && !text.starts_with("//") && !text.contains('\n'))
        || script_name && is_numbered_copy(&text)
}

/// "report (1).js", as browsers name a second download.
fn is_numbered_copy(text: &str) -> bool {
    let number = text.rsplit_once(" (").and_then(|(_, rest)| rest.split_once(")."));
    number.is_some_and(|(digits, _)| digits.parse::<u32>().is_ok())
}

fn read_file(path: &Path) -> Result<String, String> {
    let file = File::open(path).map_err(|error| {
        format!(
            "Cannot read the script {}: {error}. If that is code, pass it on standard input.",
            path.display()
        )
    })?;
    read(file, &path.display().to_string())
}

fn read(source: impl Read, name: &str) -> Result<String, String> {
    let mut bytes = Vec::new();
    let mut bounded = source.take(MAX_FILE_BYTES as u64 + 1);
    bounded.read_to_end(&mut bytes).map_err(|error| format!("Cannot read {name}: {error}."))?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!(
            "{name} is over the {} MiB limit for a script. Split it.",
            MAX_SCRIPT_BYTES >> 20
        ));
    }
    state::text::decode(&bytes).map(|(text, _)| text).map_err(|fault| format!("{name}, {fault}."))
}

#[cfg(test)]
mod tests {
    use super::names_a_file;

    #[test]
    fn missing_paths_are_files_and_code_is_code() {
        for path in
            ["typo.js", "my dir/Café.MJS", "./typo", "~/a", "/a=b/c.js", "a (1).js", "it's.mjs", "Cargo.toml"]
        {
            assert!(names_a_file(path.as_ref()), "{path}");
        }
        for code in
            ["src", "1/2", "app.name", "x = a.js", "load('a.js')", "f().js", "1 // a.js", "/a/.test(b)"]
        {
            assert!(!names_a_file(code.as_ref()), "{code}");
        }
    }
}
