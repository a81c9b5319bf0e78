use super::*;
use crate::{
    Game,
    fair::{Entropy, Seed},
    poker::{Action, Command, CommandKind::*, Record},
    room::RoomCommand,
};

/// Two hands to showdown, after which everyone leaves.
fn closed_table() -> Table {
    let mut table = dealt(&[1000; 3]);
    table.finish_with(Call);
    table.fire();
    table.finish_with(Call);
    (0..3).for_each(|number| table.ask(number, RoomCommand::Leave).unwrap());
    table
}

#[test]
fn entropy_changes_the_hand_it_answers_and_is_in_its_proof() {
    let (mut table, mut twin) = (dealt(&[1000; 2]), dealt(&[1000; 2]));
    let (commitment, part) = (table.public().next_commitment.unwrap(), Entropy([3; 32]));
    let command = Command::add_entropy(commitment, part);
    table.play(1, command.clone()).unwrap();
    assert_eq!(table.play(1, command.clone()).unwrap_err().code, "entropy_given");
    for table in [&mut table, &mut twin] {
        table.act(Fold);
        table.fire();
    }
    assert_eq!(table.play(0, command).unwrap_err().code, "stale_commitment");
    assert_ne!(table.view(0).hole_cards, twin.view(0).hole_cards);
    let proof = table.room.latest_hand().unwrap().proof(None, false);
    assert_eq!((proof.commitment, proof.entropy), (commitment, vec![part]));
    assert_eq!(Some(proof.deck_commitment), table.public().deck_commitment);
}

#[test]
fn the_seed_goes_only_to_the_hands_players_and_only_when_agreed() {
    for reveal in [Reveal::TableClose, Reveal::EachHand] {
        let mut table = Table::open(private(), Settings { reveal, ..settings(6) }, 1);
        (0..2).for_each(|number| table.join(number, 1000).unwrap());
        table.fire();
        assert!(table.room.latest_hand().unwrap().proof(Some(&player(0)), false).seed.is_none());
        table.act(Fold);
        let has_seed = |viewer, closed| table.hand(1).proof(viewer, closed).seed.is_some();
        let (insider, outsider) = (player(0), player(5));
        assert_eq!(has_seed(Some(&insider), false), reveal == Reveal::EachHand);
        assert!(has_seed(Some(&insider), true));
        assert!(!has_seed(Some(&outsider), true) && !has_seed(None, true));
    }
}

#[test]
fn any_change_to_a_record_is_caught() {
    let honest = closed_table().record(Some(&player(0)));
    assert_eq!(Poker::verify(&honest).unwrap().len(), 4);
    type Forge = fn(&mut Record);
    let forgeries: [(Forge, &str); 10] = [
        (|record| record.hands[0].seed = Some(Seed([1; 32])), "seed is not"),
        (|record| record.hands[0].entropy.push(Entropy([1; 32])), "does not follow from the seed"),
        (|record| record.hands[0].seals.swap(50, 51), "seals are not"),
        (|record| record.hands[0].opened[0].salt.0[0] ^= 1, "not the card that was sealed"),
        (|record| record.hands[0].opened.truncate(1), "not the cards played"),
        (|record| record.hands[1].log.finishing_stacks = Some(vec![1000; 3]), "payout"),
        (|record| record.hands[1].log.actions[3] = Action::Check { position: 2 }, "illegal"),
        (|record| record.hands.swap(0, 1), "out of order"),
        (|record| record.transfers[0][0].chips += 1, "A stack does not follow"),
        (|record| record.transfers[2][0].chips += 1, "cash-out"),
    ];
    for (forge, complaint) in forgeries {
        let mut record = honest.clone();
        forge(&mut record);
        let problem = Poker::verify(&record).unwrap_err();
        assert!(problem.contains(complaint), "{problem}");
    }
}
