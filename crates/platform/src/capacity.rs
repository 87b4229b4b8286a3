//! How full the computer's disks and memory are, and how busy its processor is.

use std::path::{Path, PathBuf};
use std::thread;

use sysinfo::{DiskRefreshKind, Disks, MINIMUM_CPU_UPDATE_INTERVAL, System};

/// The bytes in a gigabyte, as this system's file manager counts them.
pub const DISK_GIGABYTE: u64 = if cfg!(windows) { 1 << 30 } else { 1_000_000_000 };
/// Where the systems mount what is theirs alone.
const HIDDEN: [&str; 6] = ["/boot", "/dev", "/efi", "/snap", "/System/Volumes", "/var/lib"];

/// In bytes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Space {
    pub total: u64,
    pub free: u64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Disk {
    /// Where it is mounted, such as `C:\` or `/home`.
    pub path: PathBuf,
    pub space: Space,
}

/// The disks that the user can fill. The one that holds `home` is first.
pub fn disks(home: &Path) -> Vec<Disk> {
    let mounts =
        Disks::new_with_refreshed_list_specifics(DiskRefreshKind::nothing().with_storage());
    let mounts = mounts.iter().flatten().filter(|it| it.mount_point().is_dir()).map(|it| Disk {
        path: it.mount_point().to_owned(),
        space: Space { total: it.total_space(), free: it.available_space() },
    });
    shown(mounts.collect(), home)
}

/// What programs could still get counts as free, caches included.
pub fn memory() -> Option<Space> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    Some(Space { total: system.total_memory(), free: system.available_memory() })
}

/// The percent of the processor that is in use. It takes a fifth of a second to tell.
pub fn processor_load() -> Option<u8> {
    let mut system = System::new().ok()?;
    system.refresh_cpu_usage();
    thread::sleep(MINIMUM_CPU_UPDATE_INTERVAL);
    system.refresh_cpu_usage();
    Some(system.global_cpu_usage().round() as u8)
}

fn shown(mut mounts: Vec<Disk>, home: &Path) -> Vec<Disk> {
    mounts.retain(|it| it.space.total > 0 && !HIDDEN.iter().any(|own| it.path.starts_with(own)));
    let depth = |disk: &Disk| disk.path.components().count();
    let around_home = mounts.iter().filter(|disk| home.starts_with(&disk.path));
    let own = around_home.max_by_key(|disk| depth(disk)).cloned();
    mounts.sort_by_key(|disk| (Some(disk) != own.as_ref(), depth(disk), disk.path.clone()));
    // One disk may be mounted in many places. Two that were never written to may be alike too.
    let mut shown: Vec<Disk> = Vec::new();
    for disk in mounts {
        let is_nested =
            |it: &Disk| it.path.starts_with(&disk.path) || disk.path.starts_with(&it.path);
        if !shown.iter().any(|other| other.space == disk.space && is_nested(other)) {
            shown.push(disk);
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_homes_disk_comes_first_and_none_comes_twice() {
        let mounts = [
            ("/", 500),
            ("/var/log", 500),
            ("/boot/efi", 1),
            ("/media/me/stick", 16),
            ("/media/me/twin", 16),
            ("/media/me/empty-reader", 0),
            ("/home", 900),
        ];
        let disk = |(path, total): (&str, u64)| Disk {
            path: path.into(),
            space: Space { total, free: total / 2 },
        };
        let shown = shown(mounts.map(disk).into(), Path::new("/home/me"));
        let paths: Vec<_> = shown.iter().map(|disk| disk.path.to_str().unwrap()).collect();
        assert_eq!(paths, ["/home", "/", "/media/me/stick", "/media/me/twin"]);
    }
}
