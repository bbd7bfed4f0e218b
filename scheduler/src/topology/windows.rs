//! What Windows says of the calling thread's processor group, which has up to 64 CPUs.
#![allow(unsafe_code)]

use super::Survey;
use windows_sys::Win32::System::SystemInformation::{
    GetLogicalProcessorInformation, RelationProcessorCore, SYSTEM_LOGICAL_PROCESSOR_INFORMATION as Record,
};

pub(super) fn survey(survey: &mut Survey) {
    let cores = records().into_iter().filter(|record| record.Relationship == RelationProcessorCore);
    for mask in cores.map(|core| core.ProcessorMask) {
        let is_in_core = |id: usize| mask.checked_shr(id as u32).is_some_and(|bits| bits & 1 == 1);
        for cpu in survey.cpus.iter_mut().filter(|cpu| is_in_core(cpu.id)) {
            cpu.core = mask.trailing_zeros() as usize;
        }
    }
}

/// One for each core, cache, package and memory node, or none if the system will not say.
fn records() -> Vec<Record> {
    let mut bytes = 0;
    // SAFETY: with a length of zero, the call only reports the length that it needs.
    unsafe { GetLogicalProcessorInformation(std::ptr::null_mut(), &mut bytes) };
    let mut records = vec![Record::default(); (bytes as usize).div_ceil(size_of::<Record>())];
    // SAFETY: `records` has room for `bytes` bytes.
    let is_filled = unsafe { GetLogicalProcessorInformation(records.as_mut_ptr(), &mut bytes) } != 0;
    records.truncate(if is_filled { bytes as usize / size_of::<Record>() } else { 0 });
    records
}
