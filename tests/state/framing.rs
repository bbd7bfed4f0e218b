//! Takes a file apart and puts it together again, as `docs/formats.md` describes it, so that a change gets past the
//! checksums.

const HEADER: usize = 12;

pub type Frame = ([u8; 4], Vec<u8>);

/// The frames, whatever their checksums. One that runs past the end is shortened.
pub fn frames(file: &[u8]) -> Vec<Frame> {
    let (mut frames, mut rest) = (Vec::new(), file.get(HEADER..).unwrap_or_default());
    while let Some((&[a, b, c, d, ref length @ .., _, _, _, _], after)) = rest.split_first_chunk::<16>() {
        let length = u64::from_le_bytes(*length).min(after.len() as u64) as usize;
        frames.push(([a, b, c, d], after[..length].to_vec()));
        rest = after.get(length + 4..).unwrap_or_default();
    }
    frames
}

/// The file with its frames changed by `change`, and with lengths and checksums that match, in its snapshots too.
pub fn rewritten(file: &[u8], change: impl FnOnce(&mut Vec<Frame>)) -> Vec<u8> {
    let mut frames = frames(file);
    change(&mut frames);
    for (_, snapshot) in frames.iter_mut().filter(|(tag, _)| tag == b"SNAP") {
        *snapshot = sealed(snapshot, &self::frames(snapshot));
    }
    sealed(file, &frames)
}

fn sealed(old: &[u8], frames: &[Frame]) -> Vec<u8> {
    let (mut file, mut checksum) = (old[..HEADER.min(old.len())].to_vec(), crc32fast::Hasher::new());
    checksum.update(&file);
    for (tag, body) in frames {
        for piece in [&[&tag[..], &(body.len() as u64).to_le_bytes()].concat(), body] {
            checksum.update(piece);
            file.extend(piece);
            file.extend(checksum.clone().finalize().to_le_bytes());
        }
    }
    file
}
