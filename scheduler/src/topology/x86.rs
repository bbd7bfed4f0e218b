//! What CPUID says.

use super::{Cache, Survey};
use raw_cpuid::{CacheType, CpuId};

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
}
