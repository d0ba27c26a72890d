//! Turns a file with a default export into an expression. Its top-level names stay its own.

use oxc_allocator::Allocator;
use oxc_ast::ast::{ExportDefaultDeclaration, ExportDefaultDeclarationKind as Kind, Statement};
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType, Span};

use crate::rewrite::{NO_MODULES, Place, Spliced, first_fault};

const DEFAULT: &str = "$default";

/// Why a source gives no default export, and the offset of that.
enum Fault {
    Syntax(String, u32),
    NoDefault,
}

/// Code for a function that takes the `globals`, runs the file's top level and resolves to its default export.
/// The error is the message of a `SyntaxError`.
pub fn unwrap_default(source: &str, file: &str, globals: &[String]) -> Result<Spliced, String> {
    let opening = format!("(async function ({{{}}}) {{ return ", globals.join(","));
    wrap(source, &opening, "})").map_err(|fault| match fault {
        Fault::Syntax(message, offset) => {
            format!("{message}{}", Place::at(source, offset as usize).frame(&format!(" of {file}")))
        }
        Fault::NoDefault => format!(
            "{file} has no default export. Put its code inside: export default async function (...args) {{ … }}"
        ),
    })
}

/// A script that calls the default export with `args`. `None` unless the source is a sound file that has one.
pub fn call_default(source: &str) -> Option<Result<Spliced, String>> {
    const CALL: &str = ".then((main) => typeof main === 'function' ? main(...args) : main)";
    if !source.contains("export") {
        return None;
    }
    match wrap(source, "await ", CALL) {
        Ok(code) => Some(Ok(code)),
        Err(Fault::Syntax(message, offset)) if message == NO_MODULES => {
            Some(Err(format!("SyntaxError: {message}{}", Place::at(source, offset as usize).frame(""))))
        }
        Err(_) => None,
    }
}

fn wrap(source: &str, opening: &str, closing: &str) -> Result<Spliced, Fault> {
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, source, SourceType::mjs()).parse();
    if let Some((message, offset)) = first_fault(&parsed) {
        return Err(Fault::Syntax(message, offset));
    }
    let mut edits: Vec<(Span, String)> = Vec::new();
    let mut default = None;
    for statement in &parsed.program.body {
        match statement {
            Statement::ExportDefaultDeclaration(export) => default = Some(name_default(export, &mut edits)),
            Statement::ExportDeclaration(export) => {
                edits.push((Span::new(export.span.start, export.declaration.span().start), ";".into()));
            }
            Statement::ExportNamedDeclaration(export) => {
                let named = export.specifiers.iter().find(|it| it.exported.name() == "default");
                default = named.map(|it| it.local.name().to_string()).or(default);
                edits.push((export.span, ";".into()));
            }
            other if other.is_module_declaration() => {
                return Err(Fault::Syntax(NO_MODULES.into(), other.span().start));
            }
            _ => {}
        }
    }
    let default = default.ok_or(Fault::NoDefault)?;
    let mut code = Spliced::new(source);
    code.insert(&format!("{opening}(async () => {{ 'use strict';\n"));
    let mut copied = 0;
    for (span, text) in edits {
        code.copy(copied..span.start as usize);
        code.insert(&text);
        copied = span.end as usize;
    }
    code.copy(copied..source.len());
    code.insert(&format!("\n;return {default} }})(){closing}"));
    Ok(code)
}

/// Makes the export a declaration, and returns its name.
fn name_default(export: &ExportDefaultDeclaration, edits: &mut Vec<(Span, String)>) -> String {
    let keywords = Span::new(export.span.start, export.declaration.span().start);
    let own_name = match &export.declaration {
        Kind::FunctionDeclaration(function) => function.id.as_ref(),
        Kind::ClassDeclaration(class) => class.id.as_ref(),
        _ => None,
    };
    if let Some(id) = own_name {
        edits.push((keywords, ";".into()));
        return id.name.to_string();
    }
    edits.push((keywords, format!(";const {DEFAULT} = ")));
    edits.push((Span::empty(export.span.end), ";".into()));
    DEFAULT.into()
}
