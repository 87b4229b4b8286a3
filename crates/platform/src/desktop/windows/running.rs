//! Which processes and windows belong to an installed program.

use super::{Location, Target};
use crate::desktop::{self, Instance};

/// With arguments, each of these is some other program, such as an MCP server.
const INTERPRETERS: [&str; 6] =
    ["cmd.exe", "node.exe", "powershell.exe", "pwsh.exe", "python.exe", "pythonw.exe"];

/// A snapshot of the processes in the user's session, and of the windows in their taskbar.
pub(super) struct Running {
    pub(super) processes: Vec<Process>,
    pub(super) windows: Vec<Window>,
}

pub(super) struct Process {
    pub(super) pid: u32,
    pub(super) target: Target,
}

pub(super) struct Window {
    pub(super) handle: usize,
    pub(super) pid: u32,
    pub(super) app_id: Option<String>,
}

impl Running {
    pub(super) fn instance(&self, program: &Target) -> Instance {
        let processes = self.processes.iter().filter(|process| program.started(&process.target));
        let pids: Vec<u32> = processes.map(|process| process.pid).collect();
        // The window of a Store app or a web app is drawn by a process that it shares with others.
        let is_ours = |window: &&Window| pids.contains(&window.pid) || program.is(&window.app_id);
        let window = |window: &Window| desktop::Window { id: window.handle, pid: window.pid };
        Instance {
            windows: self.windows.iter().filter(is_ours).map(window).collect(),
            processes: pids,
        }
    }
}

impl Target {
    /// Whether a process started from it failed. Some parts of Windows exit with 1 when all is well.
    pub(super) fn has_failed(&self, exit_code: u32) -> bool {
        const CARELESS: [&str; 3] = ["control.exe", "explorer.exe", "rundll32.exe"];
        exit_code != 0 && self.file.as_ref().is_some_and(|file| !CARELESS.contains(&file.name()))
    }

    fn is(&self, app_id: &Option<String>) -> bool {
        self.app_id.as_ref().zip(app_id.as_ref()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
    }

    fn started(&self, process: &Self) -> bool {
        let runs_file = self.file.as_ref().zip(process.file.as_ref());
        self.is(&process.app_id)
            || runs_file.is_some_and(|(own, actual)| self.leads_to(own, actual, &process.arguments))
    }

    /// A program that updates itself runs from a folder below its shortcut's target, which is a
    /// stub of the same name, or an updater that is told the name.
    fn leads_to(&self, own: &Location, actual: &Location, actual_arguments: &str) -> bool {
        let (wanted, given) = (words(&self.arguments), words(actual_arguments));
        actual.folder().starts_with(own.folder())
            && match wanted.as_slice() {
                [flag, name, ..] if flag == "--processstart" => actual.name() == name,
                _ if actual.name() != own.name() => false,
                [] if INTERPRETERS.contains(&own.name()) => given.is_empty(),
                _ => given.starts_with(&wanted),
            }
    }
}

/// Without quotes, which a process's own arguments have lost.
fn words(arguments: &str) -> Vec<String> {
    arguments.split_whitespace().map(|word| word.replace('"', "").to_lowercase()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const CALCULATOR: &str = "Microsoft.WindowsCalculator_8wekyb3d8bbwe!App";

    fn store_app(id: &str) -> Target {
        Target { app_id: Some(id.into()), ..Target::default() }
    }

    fn instance(program: &Target) -> (Vec<u32>, Vec<usize>) {
        let processes = [
            Target::command(r"C:\Kakao\KakaoTalk.exe", "-bystartup"),
            Target::command(r"C:\Me\Discord\app-1.0.9\Discord.exe", ""),
            Target::command(r"C:\Python\pythonw.exe", r"C:\My Tools\idle.pyw"),
            Target::command(r"C:\Python\pythonw.exe", "backup.py"),
            Target::command(r"C:\Windows\System32\ApplicationFrameHost.exe", ""),
            store_app(CALCULATOR),
        ];
        let windows =
            [(10, 1, None), (20, 2, None), (40, 4, Some(CALCULATOR)), (41, 4, Some("Photos!App"))];
        let window = |(handle, pid, id): (_, _, Option<&str>)| Window {
            handle,
            pid,
            app_id: id.map(String::from),
        };
        let running = Running {
            processes: (0..).zip(processes).map(|(pid, target)| Process { pid, target }).collect(),
            windows: windows.map(window).into(),
        };
        let Instance { processes, windows } = running.instance(program);
        (processes, windows.iter().map(|window| window.id).collect())
    }

    #[test]
    fn a_program_is_its_executable_in_any_case_and_in_no_other_folder() {
        assert_eq!(instance(&Target::command(r"c:\kakao\KAKAOTALK.EXE", "")), (vec![0], vec![]));
        assert_eq!(instance(&Target::command(r"C:\Kaka\KakaoTalk.exe", "")), (vec![], vec![]));
        assert_eq!(instance(&Target::default()), (vec![], vec![]));
    }

    #[test]
    fn an_exit_code_is_a_failure_unless_the_program_always_gives_one() {
        let editor = Target::command(r"C:\Editor\edit.exe", "");
        assert!(editor.has_failed(1) && editor.has_failed(0xC000_0135) && !editor.has_failed(0));
        assert!(!Target::command(r"C:\Windows\Explorer.EXE", "").has_failed(1));
    }

    #[test]
    fn an_updater_stands_for_what_it_starts() {
        let discord = Target::command(r"C:\Me\Discord\Update.exe", "--processStart Discord.exe");
        assert_eq!(instance(&discord), (vec![1], vec![10]));
    }

    #[test]
    fn a_shared_process_or_executable_brings_no_stranger_along() {
        let idle = Target::command(r"C:\Python\pythonw.exe", r#""C:\My Tools\idle.pyw""#);
        assert_eq!(instance(&idle), (vec![2], vec![20]));
        assert_eq!(instance(&Target::command(r"C:\Python\pythonw.exe", "")), (vec![], vec![]));
        assert_eq!(instance(&store_app(CALCULATOR)), (vec![5], vec![40]));
    }
}
