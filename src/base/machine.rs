//! What this machine has to offer.

use std::path::Path;

use sysinfo::System;

/// The memory that is free for the taking, within the limits on this process and on its control groups.
pub(crate) fn available_memory() -> u64 {
    let on_machine = System::new().ok().map(|mut system| {
        system.refresh_memory();
        // On macOS, what is said to be available includes the pages that programs are using.
        system
            .available_memory()
            .min(system.total_memory().saturating_sub(system.used_memory()))
    });
    let in_groups = room_in_groups(&text_of("/proc/self/cgroup"), Path::new("/sys/fs/cgroup"));
    // A system that does not tell gets no limit.
    [
        on_machine.filter(|&bytes| bytes > 0),
        in_groups,
        room_under_ulimit(),
    ]
    .into_iter()
    .flatten()
    .min()
    .unwrap_or(u64::MAX)
}

fn text_of(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap_or_default()
}

/// The number on the line that starts with `name`.
fn figure(text: &str, name: &str) -> Option<u64> {
    let mut lines = text.lines().map(str::split_whitespace);
    lines.find_map(|mut words| {
        if words.next()? == name {
            words.next()?.parse().ok()
        } else {
            None
        }
    })
}

/// A limit on any group above this process's is shared with all that runs below it. Cached files give way.
/// Past `memory.high` a process is not killed, but it is slowed almost to a halt.
fn room_in_groups(memberships: &str, mount: &Path) -> Option<u64> {
    let room = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, limits, usage, prefix) = match controllers {
            "" => (
                mount.to_owned(),
                &["memory.max", "memory.high"][..],
                "memory.current",
                "",
            ),
            "memory" => (
                mount.join("memory"),
                &["memory.limit_in_bytes"][..],
                "memory.usage_in_bytes",
                "total_",
            ),
            _ => return None,
        };
        let room_in = |group: &Path| {
            let file = |name: &str| text_of(mount.join(group).join(name));
            let number_in = |name: &str| file(name).trim().parse::<u64>().ok();
            let limit = limits.iter().filter_map(|name| number_in(name)).min()?;
            let usage = number_in(usage);
            let statistics = file("memory.stat");
            let cached = ["active_file", "inactive_file"]
                .map(|kind| figure(&statistics, &format!("{prefix}{kind}")));
            Some(limit.saturating_sub(usage?.saturating_sub(cached.into_iter().flatten().sum())))
        };
        Path::new(group.trim_start_matches('/'))
            .ancestors()
            .filter_map(room_in)
            .min()
    };
    memberships.lines().filter_map(room).min()
}

/// What `ulimit -v` and `ulimit -d` leave.
#[cfg(unix)]
fn room_under_ulimit() -> Option<u64> {
    /// The addresses that each new thread sets aside for its stack and its allocator.
    const RESERVED_BY_THREAD: u64 = 68 << 20;
    let threads = std::thread::available_parallelism().map_or(1, |count| count.get() as u64);
    let room = |(resource, used, reserved): (rlimit::Resource, &str, u64)| {
        let limit = resource
            .get_soft()
            .ok()
            .filter(|&limit| limit != rlimit::INFINITY)?;
        let left =
            limit.saturating_sub(figure(&text_of("/proc/self/status"), used).unwrap_or(0) << 10);
        Some(left - reserved.min(left / 2))
    };
    let limits = [
        (
            rlimit::Resource::AS,
            "VmSize:",
            threads * RESERVED_BY_THREAD,
        ),
        (rlimit::Resource::DATA, "VmData:", 0),
    ];
    limits.into_iter().filter_map(room).min()
}

#[cfg(not(unix))]
fn room_under_ulimit() -> Option<u64> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_other_jobs_use_of_a_shared_limit_is_not_free_but_their_cached_files_are() {
        let mount = tempfile::tempdir().unwrap();
        for (group, limit, usage, cached) in [
            ("user", "1000", 900, 200),
            ("user/job", "max", 50, 0),
            ("user/small", "90", 10, 0),
        ] {
            let folder = mount.path().join(group);
            std::fs::create_dir_all(&folder).unwrap();
            std::fs::write(folder.join("memory.max"), limit).unwrap();
            std::fs::write(folder.join("memory.current"), usage.to_string()).unwrap();
            std::fs::write(
                folder.join("memory.stat"),
                format!("anon 1\ninactive_file {cached}\n"),
            )
            .unwrap();
        }
        let rooms = ["0::/user/job", "0::/user/small", "0::/", "3:cpu:/user"]
            .map(|line| room_in_groups(line, mount.path()));
        assert_eq!(rooms, [Some(300), Some(80), None, None]);
        std::fs::write(mount.path().join("user/job/memory.high"), "120").unwrap();
        assert_eq!(room_in_groups("0::/user/job", mount.path()), Some(70));
    }
}
