//! Shell completions and the man page, both made from the command line's own definition.

use clap_complete::Shell;
use clap_mangen::Man;

use super::{Context, Done};

/// Prints the completion script for `shell`.
pub fn completions(shell: Shell, mut command: clap::Command, context: &mut Context) -> Done {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "plyground", &mut script);
    context
        .out
        .line(String::from_utf8_lossy(&script).trim_end())
}

/// Prints one man page that covers every command.
pub fn man_page(mut command: clap::Command, context: &mut Context) -> Done {
    command = command.disable_help_subcommand(true);
    let (man, mut page) = (Man::new(command.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    let mut page = String::from_utf8_lossy(&page).into_owned() + ".SH COMMANDS\n";
    describe_subcommands(&command, "plyground", &mut page)?;
    context.out.line(page.trim_end())
}

fn describe_subcommands(
    parent: &clap::Command,
    path: &str,
    page: &mut String,
) -> std::io::Result<()> {
    for command in parent
        .get_subcommands()
        .filter(|command| !command.is_hide_set())
    {
        let path = format!("{path} {}", command.get_name());
        let (man, mut sections) = (
            Man::new(command.clone().disable_help_flag(true)),
            Vec::new(),
        );
        man.render_description_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        *page += &format!(".SS {path}\n");
        let sections = String::from_utf8_lossy(&sections);
        page.extend(
            sections
                .split_inclusive('\n')
                .filter(|line| !line.starts_with(".SH") && !line.contains(".ds Aq")),
        );
        describe_subcommands(command, &path, page)?;
    }
    Ok(())
}
