//! Turns a script into global code whose names last and can be declared again.
//!
//! `var` and `function` behave that way already. `let`, `const` and `class` become assignments to globals,
//! so a top-level `const` can be assigned to. `return` breaks out of a block around the script, and
//! functions move out of that block to stay global. No function's own text is changed.

mod edits;
mod spliced;

use oxc_allocator::Allocator;
use oxc_ast::ast::{Expression, Program, Statement};
use oxc_ast_visit::Visit;
use oxc_parser::{ParseOptions, Parser, ParserReturn};
use oxc_span::{GetSpan, SourceType, Span};

use edits::{Edits, LABEL};
pub use spliced::{FRAME_START, Place, Spliced};

pub const NO_MODULES: &str = "Scripts cannot import or export modules. The API is in the globals: \
    use gb to operate apps, and help() to list the rest.";

/// Globals that ignore assignment.
const READ_ONLY: [&str; 3] = ["undefined", "NaN", "Infinity"];

pub struct Rewritten {
    pub code: Spliced,
    pub ends_with_assignment: bool,
    /// Where the statement that gives the script's value starts.
    pub last_statement: Place,
}

/// Removes what only a file needs, and leaves one kind of line break. No line or column moves.
pub fn normalise(code: &str) -> String {
    let mut code = code.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    if code.starts_with("#!") {
        code.replace_range(..2, "//");
    }
    code
}

/// The error is a finished report.
pub fn rewrite(source: &str) -> Result<Rewritten, String> {
    let syntax_error = |message: &str, offset: u32| {
        format!("SyntaxError: {message}{}", Place::at(source, offset as usize).frame(""))
    };
    let allocator = Allocator::default();
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    // Parsed as a module for its top-level `await`. The parser leaves strict mode's rules to QuickJS.
    let parsed = Parser::new(&allocator, source, SourceType::mjs()).with_options(options).parse();
    if let Some((message, offset)) = first_fault(&parsed) {
        return Err(syntax_error(&message, offset));
    }
    let program = &parsed.program;
    if let Some(statement) = program.body.iter().find(|statement| statement.is_module_declaration()) {
        return Err(syntax_error(NO_MODULES, statement.span().start));
    }
    let (edits, functions) = plan(program);
    if let Some((name, span)) = edits.names.iter().find(|(name, _)| READ_ONLY.contains(&name.as_str())) {
        return Err(syntax_error(&format!("{name} cannot be declared. Choose another name."), span.start));
    }
    let last = program.body.iter().rfind(|statement| {
        !matches!(statement, Statement::FunctionDeclaration(_) | Statement::EmptyStatement(_))
    });
    Ok(Rewritten {
        code: assemble(program, edits, &functions, last.is_none_or(has_value)),
        ends_with_assignment: last.is_some_and(is_assignment),
        last_statement: Place::at(source, last.map_or(0, |statement| statement.span().start as usize)),
    })
}

/// The parser's first complaint, and its offset.
pub fn first_fault(parsed: &ParserReturn) -> Option<(String, u32)> {
    let error = parsed.diagnostics.first()?;
    let label = error.labels.iter().find(|label| label.primary()).or(error.labels.first());
    Some((error.message.to_string(), label.map_or(u32::MAX, |label| label.offset())))
}

fn plan(program: &Program) -> (Edits, Vec<Span>) {
    let mut edits = Edits::default();
    let mut functions = Vec::new();
    for statement in &program.body {
        match statement {
            Statement::VariableDeclaration(it) if !it.kind.is_var() => edits.assign_variables(it),
            Statement::ClassDeclaration(class) => edits.assign_class(class),
            Statement::FunctionDeclaration(function) => {
                edits.replace(function.span.start, function.span.end, ";");
                functions.push(function.span);
            }
            _ => edits.visit_statement(statement),
        }
    }
    (edits, functions)
}

fn assemble(program: &Program, edits: Edits, functions: &[Span], has_value: bool) -> Spliced {
    let mut code = Spliced::new(program.source_text);
    if program.has_use_strict_directive() {
        // Strict code cannot assign to a name that does not exist.
        code.insert("'use strict';void 0;");
        edits.names.iter().for_each(|(name, _)| code.insert(&format!("var {name};")));
    }
    code.insert(&format!("{LABEL}: {{\n"));
    let mut copied = 0;
    for (span, text) in &edits.replacements {
        code.copy(copied..span.start as usize);
        code.insert(text);
        copied = span.end as usize;
    }
    code.copy(copied..program.source_text.len());
    code.insert(if has_value { "\n}" } else { "\n;void 0}" });
    for function in functions {
        code.insert("\n");
        code.copy(function.start as usize..function.end as usize);
    }
    code
}

/// A loop's completion value is an accident of its last pass, and a `var` has the one before it.
fn has_value(statement: &Statement) -> bool {
    match statement {
        Statement::LabeledStatement(labelled) => has_value(&labelled.body),
        _ => !statement.is_iteration_statement() && !statement.is_declaration(),
    }
}

fn is_assignment(statement: &Statement) -> bool {
    matches!(statement, Statement::ExpressionStatement(it)
        if matches!(it.expression.without_parentheses(), Expression::AssignmentExpression(_)))
}
