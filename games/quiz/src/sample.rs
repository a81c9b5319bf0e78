//! Which of a long list's birds a game can ask about. A room stores each of those with its clips and
//! their credits, which for a world list would be half a megabyte.

use parlour_rules::{
    fair::Dice,
    quiz::{Bird, Level, Settings, Setup},
};

/// Birds are kept in runs of neighbours, so that the advanced level still offers look-alikes.
const NEIGHBOURS: usize = 10;
/// With more birds than this, their names take more of a game's settings than their clips do.
pub(crate) const LONG_LIST: usize = 300;

/// How many birds a game can ask about.
pub(crate) fn size(setup: &Setup) -> usize {
    (2 * usize::from(setup.length)).max(60)
}

/// How many of a set's items a game reads. Those that it does not ask are wrong options.
pub(crate) fn set_size(setup: &Setup) -> usize {
    (2 * usize::from(setup.length)).clamp(20, Settings::MAX_ITEMS)
}

/// `birds` are in taxonomic order, and stay so.
pub(crate) fn birds(mut birds: Vec<Bird>, setup: &Setup, dice: &mut Dice) -> Vec<Bird> {
    let mut with_media: Vec<_> = birds.iter_mut().filter(|bird| !bird.clips.is_empty()).collect();
    let count = with_media.len();
    if count > size(setup) {
        let run = if setup.level == Level::Advanced { NEIGHBOURS } else { 1 };
        let mut runs: Vec<_> = with_media.chunks_mut(run).collect();
        dice.shuffle(&mut runs);
        for (place, bird) in runs.into_iter().flatten().enumerate() {
            // A bird of so long a list is seldom asked twice, so one clip is enough.
            dice.shuffle(&mut bird.clips);
            bird.clips.truncate(usize::from(place < size(setup)));
        }
    }
    // A typed answer is chosen from all the names. Options are birds that can be asked about.
    if setup.level != Level::Intermediate && count >= size(setup) {
        birds.retain(|bird| !bird.clips.is_empty());
    }
    // Only an asked bird's family is ever shown.
    birds.iter_mut().filter(|bird| bird.clips.is_empty()).for_each(|bird| bird.family.clear());
    birds
}
