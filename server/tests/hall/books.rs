//! The audit must fail when the books are wrong, and say where.

use redis::Commands;

use crate::{
    bingo::join,
    support::{Hall, parlour},
};

/// The one key that matches.
fn find(redis: &mut redis::Connection, pattern: &str) -> String {
    let mut keys: Vec<String> = redis.keys(pattern).unwrap();
    assert_eq!(keys.len(), 1, "{pattern}");
    keys.remove(0)
}

#[track_caller]
fn assert_audit_names(hall: &Hall, words: &[&str]) {
    let audit = hall.command(&["audit"]);
    let report = String::from_utf8_lossy(&audit.stdout);
    assert!(!audit.status.success() && words.iter().all(|word| report.contains(word)), "{report}");
}

#[tokio::test]
async fn the_audit_names_what_was_tampered_with() {
    let hall = Hall::start("");
    let ann = hall.guest("Ann").await;
    let lobby = join(&ann, 3500).await.text("lobby_id");
    hall.assert_books_balance();
    let mut redis = hall.redis();
    let (balances, held) = (find(&mut redis, "*:balances"), find(&mut redis, "*:held"));

    let () = redis.hincr(&balances, &ann.id, 7).unwrap();
    assert_audit_names(&hall, &["7 more coins"]);
    let () = redis.hincr(&held, &lobby, -7).unwrap();
    assert_audit_names(&hall, &[&lobby, "holds 3493 coins, but its log says 3500"]);
    let () = redis.hincr(&held, &lobby, 7).unwrap();
    let () = redis.hincr(&balances, &ann.id, -7).unwrap();
    hall.assert_books_balance();

    // Simulate a failover that loses the last writes to the wallet's shard.
    let journal = find(&mut redis, "*:wallet_journal");
    let () = redis.del(journal).unwrap();
    let () = redis.hincr(&balances, &ann.id, 3500).unwrap();
    assert_audit_names(&hall, &[&lobby, &ann.id, "never left the wallet"]);
}

#[test]
fn a_folder_without_a_hall_does_not_pass() {
    let folder = tempfile::tempdir().unwrap();
    let audit = parlour().args(["audit", "--data-dir"]).arg(folder.path()).output().unwrap();
    assert!(!audit.status.success());
    assert!(String::from_utf8_lossy(&audit.stderr).contains("there is no hall"));
}
