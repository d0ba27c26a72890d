//! What a function's source needs in order to stand alone in a file.

use oxc_allocator::Allocator;
use oxc_ast::ast::{Class, Expression, Function, ObjectPropertyKind, Program, Statement, ThisExpression};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_semantic::SemanticBuilder;
use oxc_span::SourceType;
use oxc_syntax::scope::ScopeFlags;

/// The function as an expression, and the names that it takes from outside, sorted.
/// The error completes "Cannot save it: ".
pub fn standalone(source: &str) -> Result<(String, Vec<String>), String> {
    let expression = method_as_function(source).unwrap_or_else(|| source.to_owned());
    let (allocator, text) = (Allocator::default(), format!("({expression}\n)"));
    let parsed = Parser::new(&allocator, &text, SourceType::mjs()).parse();
    let mut this = OwnThis(false);
    match only_expression(&parsed.program).filter(|_| parsed.diagnostics.is_empty()) {
        Some(Expression::FunctionExpression(function)) => {
            walk::walk_function(&mut this, function, ScopeFlags::Function)
        }
        Some(arrow @ Expression::ArrowFunctionExpression(_)) => this.visit_expression(arrow),
        _ => return Err("it is not a plain function. Wrap it in one: async (...args) => { … }".into()),
    }
    if this.0 {
        return Err("it uses `this`, and its object is not saved. Pass what it needs as arguments.".into());
    }
    let semantic = SemanticBuilder::new().build(&parsed.program).semantic;
    let outside = semantic.scoping().root_unresolved_references().keys();
    let mut names: Vec<String> =
        outside.map(|name| name.to_string()).filter(|it| it != "arguments").collect();
    names.sort();
    Ok((expression, names))
}

/// `async add(a) {}` becomes `async function (a) {}`. `None` for all that is no method.
fn method_as_function(source: &str) -> Option<String> {
    let (allocator, text) = (Allocator::default(), format!("({{{source}\n}})"));
    let parsed = Parser::new(&allocator, &text, SourceType::mjs()).parse();
    let Expression::ObjectExpression(object) = only_expression(&parsed.program)? else { return None };
    let ObjectPropertyKind::ObjectProperty(method) = object.properties.first()? else { return None };
    let Expression::FunctionExpression(function) = &method.value else { return None };
    // `function (a) {}` also reads as a method, of that name.
    if !parsed.diagnostics.is_empty() || method.key.is_specific_id("function") {
        return None;
    }
    let (prefix, star) =
        (if function.r#async { "async " } else { "" }, if function.generator { "*" } else { "" });
    let rest = &text[function.params.span.start as usize..function.span.end as usize];
    Some(format!("{prefix}function{star} {rest}"))
}

fn only_expression<'p, 'a>(program: &'p Program<'a>) -> Option<&'p Expression<'a>> {
    match program.body.as_slice() {
        [Statement::ExpressionStatement(statement)] => Some(statement.expression.without_parentheses()),
        _ => None,
    }
}

/// Whether `this` occurs outside the functions and classes that have their own.
struct OwnThis(bool);

impl<'a> Visit<'a> for OwnThis {
    fn visit_this_expression(&mut self, _: &ThisExpression) {
        self.0 = true;
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    fn visit_class(&mut self, _: &Class<'a>) {}
}
