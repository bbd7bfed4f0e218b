//! What `/sys` and `/proc` say. Any file may be missing or forbidden, above all on Android.

use super::{Cache, Survey};
use std::ops::RangeInclusive;

pub(super) fn survey(survey: &mut Survey) {
    survey_files(survey, |path| std::fs::read_to_string(path).ok());
}

fn survey_files(survey: &mut Survey, read: impl Fn(&str) -> Option<String>) {
    let of_cpu = |id: usize, file: &str| read(&format!("/sys/devices/system/cpu/cpu{id}/{file}"));
    // Intel's hybrid CPUs list their performance cores; ARM's give each core a capacity.
    let performance = read("/sys/devices/cpu_core/cpus");
    for cpu in &mut survey.cpus {
        if let Some(first) = of_cpu(cpu.id, "topology/thread_siblings_list").and_then(|list| ranges(&list).next()) {
            cpu.core = *first.start();
        }
        cpu.speed = match &performance {
            Some(list) => ranges(list).any(|range| range.contains(&cpu.id)).into(),
            None => of_cpu(cpu.id, "cpu_capacity").and_then(|text| text.trim().parse().ok()).unwrap_or(0),
        };
    }

    if survey.name.is_none() {
        survey.name = read("/proc/cpuinfo").and_then(|text| {
            let mut fields = text.lines().filter_map(|line| line.split_once(':'));
            let (_, name) = fields.find(|(key, _)| matches!(key.trim(), "model name" | "Hardware"))?;
            Some(name.trim().to_owned())
        });
    }
    if survey.caches.is_empty() {
        let fastest = survey.cpus.iter().max_by_key(|cpu| cpu.speed).map_or(0, |cpu| cpu.id);
        let of_cache = |index: usize, file: &str| of_cpu(fastest, &format!("cache/index{index}/{file}"));
        survey.caches = (0..)
            .map_while(|index| Some((index, of_cache(index, "type")?)))
            .filter(|(_, kind)| kind.trim() != "Instruction")
            .filter_map(|(index, _)| {
                let kibibytes: usize = of_cache(index, "size")?.trim().strip_suffix('K')?.parse().ok()?;
                Some(Cache { level: of_cache(index, "level")?.trim().parse().ok()?, bytes: kibibytes * 1024 })
            })
            .collect();
    }
}

/// Whether these CPUs are all hardware threads of one core.
pub(super) fn are_one_core(cpus: &[usize]) -> bool {
    let [first, others @ ..] = cpus else { return false };
    let path = format!("/sys/devices/system/cpu/cpu{first}/topology/thread_siblings_list");
    let siblings = std::fs::read_to_string(path).unwrap_or_default();
    others.iter().all(|cpu| ranges(&siblings).any(|range| range.contains(cpu)))
}

/// Reads a list of CPUs such as `0-3,8`.
fn ranges(list: &str) -> impl Iterator<Item = RangeInclusive<usize>> {
    list.trim().split(',').filter_map(|item| {
        let (first, last) = item.split_once('-').unwrap_or((item, item));
        Some(first.parse().ok()?..=last.parse().ok()?)
    })
}

#[cfg(test)]
mod tests {
    use super::super::{Cpu, Topology};
    use super::*;

    fn topology(cpus: usize, files: &[(&str, &str)]) -> Topology {
        let cpus = (0..cpus).map(|id| Cpu { id, core: id, speed: 0 }).collect();
        let mut survey = Survey { name: None, caches: Vec::new(), cpus };
        survey_files(&mut survey, |path| files.iter().find(|file| path.ends_with(file.0)).map(|file| file.1.into()));
        Topology::from_survey(survey, usize::MAX)
    }

    #[test]
    fn a_phone_is_read_from_capacities() {
        let phone = topology(
            2,
            &[
                ("cpu0/cpu_capacity", "380\n"),
                ("cpu1/cpu_capacity", "1024\n"),
                ("cpu1/cache/index0/type", "Instruction\n"),
                ("cpu1/cache/index1/type", "Data\n"),
                ("cpu1/cache/index1/level", "1\n"),
                ("cpu1/cache/index1/size", "64K\n"),
                ("cpuinfo", "processor\t: 0\nHardware\t: Some Chip\n"),
            ],
        );
        assert_eq!((phone.name.as_str(), phone.performance_cores), ("Some Chip", 1));
        assert_eq!(phone.pin_order, [1, 0]);
        assert_eq!(phone.caches, [Cache { level: 1, bytes: 65536 }]);
    }

    #[test]
    fn a_hybrid_desktop_is_read_from_lists() {
        let siblings = ("cpu1/topology/thread_siblings_list", "0-1\n");
        let desktop = topology(4, &[("cpu_core/cpus", "0-1,3\n"), siblings]);
        assert_eq!(desktop.pin_order, [0, 3, 2, 1]);
        assert_eq!((desktop.physical_cores, desktop.performance_cores), (3, 2));
    }
}
