//! What CPUID says.

use super::{Cache, Survey};
use raw_cpuid::{CacheType, CpuId, TopologyType};

pub(super) fn survey(survey: &mut Survey) {
    let cpuid = CpuId::new();
    survey.name = cpuid.get_processor_brand_string().map(|brand| brand.as_str().trim().to_owned());
    survey.caches = (cpuid.get_cache_parameters().into_iter().flatten())
        .filter(|cache| matches!(cache.cache_type(), CacheType::Data | CacheType::Unified))
        .map(|cache| Cache {
            level: cache.level(),
            bytes: cache.associativity()
                * cache.physical_line_partitions()
                * cache.coherency_line_size()
                * cache.sets(),
        })
        .collect();

    // CPUID does not know the system's numbering. This assumes that siblings are neighbours, as they are on Windows.
    let threads_per_core = (cpuid.get_extended_topology_info().into_iter().flatten())
        .find(|level| level.level_type() == TopologyType::SMT)
        .map_or(1, |level| usize::from(level.processors()).max(1));
    for cpu in &mut survey.cpus {
        cpu.core = cpu.id - cpu.id % threads_per_core;
    }
}
