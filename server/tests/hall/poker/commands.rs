use reqwest::Method;
use serde_json::json;

use super::{NO_TIMEOUTS, Table};
use crate::support::{Answer, Hall, parlour};

#[test]
fn replay_prints_a_line_a_hand_and_names_what_it_cannot_read() {
    let hand = |label: &str, variant: &str, moves: &str| {
        format!(
            "[{label}]\nvariant = '{variant}'\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\n\
             min_bet = 2\nstarting_stacks = [50, 60]\nfinishing_stacks = [1, 1]\n\
             actions = ['d dh p1 AsAd', 'd dh p2 ????', {moves}]\n"
        )
    };
    let hands = [
        hand("9", "NT", "'p2 f'"),
        hand("10", "PO", "'p2 f'"),
        hand("11", "NT", "'p2 cc', 'p2 cc'"),
        hand("12", "NT", "'p2 cbr 6'"),
    ];
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("night.phhs"), hands.concat()).unwrap();
    let mut command = parlour();
    let output = command.current_dir(&folder).args(["replay", "no.phh", "night.phhs"]).output();
    let output = output.unwrap();
    let lines = [
        r#"{"hand":"9","stacks":[51,59]}"#,
        r#"{"hand":"11","stacks":[48,58],"refused_at":3,"reason":"It is p1's turn."}"#,
        r#"{"hand":"12","stacks":[48,54],"unfinished":true}"#,
    ];
    assert!(String::from_utf8_lossy(&output.stdout).lines().eq(lines), "{output:?}");
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(errors.contains("no.phh: ") && errors.contains("night.phhs: hand 10: variant \"PO\""));
    assert!(!output.status.success());
}

#[tokio::test]
async fn the_collusion_report_names_players_who_share_a_device() {
    let hall = Hall::start(NO_TIMEOUTS);
    let table = Table::deal(&hall, &[1000; 3]).await;
    for (player, device) in table.players.iter().zip(["tablet", "phone", "tablet"]) {
        let request = player.request(Method::POST, &format!("/api/tables/{}/actions", table.id));
        Answer::to(request.header("X-Device-Id", device).json(&json!({ "type": "call" })))
            .await
            .ok();
    }
    let report = String::from_utf8(hall.command(&["collusion"]).stdout).unwrap();
    let named_for = |origin: &str| {
        let mut lines = report.lines().filter(|line| line.contains(&table.id));
        let line = lines.find(|line| line.contains(origin)).expect(&report);
        table.players.iter().map(|player| line.contains(&player.id)).collect::<Vec<_>>()
    };
    assert_eq!(named_for("device"), [true, false, true]);
    assert_eq!(named_for("address 127.0.0.1"), [true; 3]);
    assert!(!table.state(&table.players[0]).await.to_string().contains("127.0.0.1"));
}
