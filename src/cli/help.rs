//! The program's own help, with its commands grouped by job. Clap can only list them in one column.

use std::fmt::Write;

const GROUPS: [(&str, &[&str]); 6] = [
    ("Find a game's value", &["solve", "prove", "bound"]),
    (
        "Look at positions",
        &["probe", "review", "play", "serve", "draw"],
    ),
    ("See why, and check it", &["explain", "pair", "verify"]),
    (
        "Test strategies",
        &["check", "compare", "search", "strategies"],
    ),
    ("Tables and files", &["build", "info", "export", "family"]),
    ("Set up", &["completions", "man"]),
];

pub fn grouped(program: clap::Command) -> clap::Command {
    let mut template = "{about-with-newline}\n{usage-heading} {usage}\n".to_owned();
    for (job, names) in GROUPS {
        write!(template, "\n{job}:\n").ok();
        for command in names
            .iter()
            .filter_map(|name| program.find_subcommand(name))
        {
            let about = command.get_about().unwrap_or_default();
            writeln!(template, "  {:13}{about}", command.get_name()).ok();
        }
    }
    program.help_template(template + "\nOptions:\n{options}{after-help}")
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn every_command_is_in_one_group() {
        let program = crate::cli::Arguments::command();
        let mut commands: Vec<&str> = program
            .get_subcommands()
            .map(clap::Command::get_name)
            .collect();
        let mut grouped = super::GROUPS.map(|(_, names)| names).concat();
        commands.sort();
        grouped.sort();
        assert_eq!(commands, grouped);
    }
}
