//! Spelling hints.

/// The candidate nearest to `written`, letter case aside, if it is near enough to be what was meant.
/// The distance allowed grows with the name; of equally near candidates the first wins.
pub fn did_you_mean<T: AsRef<str>>(written: &str, candidates: impl IntoIterator<Item = T>) -> Option<T> {
    let written = written.to_lowercase();
    let allowed = (written.len() / 3).min(3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.as_ref().len().abs_diff(written.len()) <= allowed)
        .map(|candidate| (strsim::osa_distance(&written, &candidate.as_ref().to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::did_you_mean;

    #[test]
    fn only_near_names_are_offered() {
        assert_eq!(did_you_mean("wirteln", ["Write", "WriteLn"]), Some("WriteLn"));
        assert_eq!(did_you_mean("x", ["y"]), None);
    }
}
