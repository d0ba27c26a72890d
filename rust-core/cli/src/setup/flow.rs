//! The conversation: check, preview, confirm, write, prove.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::ValueEnum;
use serde::Serialize;

use super::job::Job;
use super::places::{Places, own_command};
use super::plan::{Action, Step};
use super::{Arguments, Client, registrations};
use crate::output::{Failure, Outcome, counted, say};
use crate::{doctor, smoke};

/// What `--json` prints.
#[derive(Default, Serialize)]
struct Summary {
    machine: Option<serde_json::Value>,
    command: String,
    steps: Vec<Step>,
    /// The files of the desktop's adapter that change.
    adapter: Vec<PathBuf>,
    /// What the user has to do before the adapter works.
    next: Option<&'static str>,
    changed: bool,
    backup: Option<PathBuf>,
    proved: bool,
    error: Option<String>,
}

struct Flow<'a> {
    arguments: &'a Arguments,
    summary: Summary,
}

pub fn install(arguments: &Arguments) -> Outcome {
    Flow::run(arguments, Flow::install)
}

pub fn uninstall(arguments: &Arguments) -> Outcome {
    Flow::run(arguments, |flow| flow.edit(true))
}

impl<'a> Flow<'a> {
    fn run(arguments: &'a Arguments, work: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let mut flow = Self { arguments, summary: Summary::default() };
        let outcome = work(&mut flow);
        if arguments.json {
            if let Err(Failure::Failed(message) | Failure::Usage(message)) = &outcome {
                flow.summary.error = Some(message.clone());
            }
            say(serde_json::to_string(&flow.summary).map_err(|error| error.to_string())?)?;
        }
        outcome
    }

    fn install(&mut self) -> Outcome {
        let guided = self.can_ask() && !self.arguments.yes && !self.arguments.dry_run;
        let report = if guided { doctor::guide() } else { doctor::examine() };
        self.summary.machine = Some(report.to_json());
        self.tell(format!("This machine: {}", report.state.word().replace('_', " ")))?;
        for check in report.checks.iter().filter(|check| !check.ok) {
            let fix = check.fix.as_deref().unwrap_or_default();
            self.tell(format!("  {}: {}. {fix}", check.name, check.detail))?;
        }
        self.edit(false)?;
        if self.arguments.dry_run {
            return Ok(());
        }
        if !report.state.is_usable() {
            return self.tell(
                "Glovebox cannot use apps here yet. Mend what is listed above, then run `glovebox doctor`.",
            );
        }
        smoke::prove(&[self.summary.command.as_str().into(), "mcp".into()])
            .map_err(|error| format!("The server is registered, but a trial call failed. {error}"))?;
        self.summary.proved = true;
        self.tell("The server answered a trial call. `glovebox smoke` tries it on a real app.")
    }

    fn edit(&mut self, removing: bool) -> Outcome {
        // The agents that are not named still need the adapter.
        let has_adapter = !removing || self.arguments.client.is_empty();
        let (places, clients) = (Places::here()?, self.clients(removing));
        let job = Job { places, clients, command: own_command()?, removing, has_adapter };
        self.summary.command = job.command.clone();
        let (plan, adapter) = (job.plan()?, job.adapter_changes()?);
        if job.clients.is_empty() && adapter.is_empty() {
            let names: Vec<_> = Client::value_variants().iter().map(|client| client.name()).collect();
            return Err(format!("No agent was found. Name one with --client: {}.", names.join(", ")).into());
        }
        if !removing {
            self.tell(format!("Agents will run: {} mcp", job.command))?;
        }
        for step in &plan.steps {
            self.tell(describe(step, &job.places))?;
        }
        for change in &adapter {
            let verb = if removing { "remove" } else { "write" };
            self.tell(format!("  {:14}  {verb:6} adapter {}", "desktop", job.places.short(&change.path)))?;
            self.summary.adapter.push(change.path.clone());
        }
        let files = counted(plan.changes.len() + adapter.len(), "file");
        let outcome = if plan.changes.is_empty() && adapter.is_empty() {
            self.tell("There is nothing to change.")
        } else if self.arguments.dry_run {
            self.tell(format!("This would change {files}. Nothing was changed."))
        } else {
            self.confirm(&files).and_then(|()| {
                self.summary.backup = job.carry_out(&plan)?;
                self.summary.changed = true;
                let backup = self.summary.backup.as_ref().map(|folder| job.places.short(folder));
                let backup = backup.map(|folder| format!(" Backups are in {folder}.")).unwrap_or_default();
                self.tell(format!("Changed {files}.{backup} Restart any of these agents that is running."))
            })
        };
        self.summary.steps = plan.steps;
        outcome?;
        if !self.arguments.dry_run {
            self.summary.next = job.switch_adapter(&adapter)?;
        }
        self.summary.next.map_or(Ok(()), |next| self.tell(next))
    }

    fn clients(&self, removing: bool) -> Vec<Client> {
        let named = &self.arguments.client;
        let chosen = registrations().into_iter().filter(|found| match named.is_empty() {
            true => removing || found.detected,
            false => named.contains(&found.client),
        });
        chosen.map(|found| found.client).collect()
    }

    fn can_ask(&self) -> bool {
        !self.arguments.json && io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    fn confirm(&self, files: &str) -> Outcome {
        if self.arguments.yes {
            return Ok(());
        }
        if !self.can_ask() {
            return Err("Nothing was changed, as there is no terminal to ask in. Add --yes to go ahead."
                .to_string()
                .into());
        }
        let mut answer = String::new();
        let asked = write!(io::stdout(), "Change {files}? [y/N] ").and_then(|()| io::stdout().flush());
        match asked.and_then(|()| io::stdin().read_line(&mut answer)) {
            Ok(_) if matches!(answer.trim().to_lowercase().as_str(), "y" | "yes") => Ok(()),
            _ => Err("Nothing was changed.".to_string().into()),
        }
    }

    fn tell(&self, line: impl std::fmt::Display) -> Outcome {
        if self.arguments.json { Ok(()) } else { say(line) }
    }
}

fn describe(step: &Step, places: &Places) -> String {
    let (verb, reason) = match step.action {
        Action::Add => ("add", String::new()),
        Action::Update => ("update", String::new()),
        Action::Remove => ("remove", String::new()),
        Action::Unchanged => ("has", String::new()),
        Action::Keep(reason) => ("leave", format!(" ({reason})")),
    };
    format!("  {:14}  {verb:6} {:6}  {}{reason}", step.client.name(), step.what, places.short(&step.path))
}
