//! A quiz night's settings: their fields in a form, and what players are told of them.

use leptos::prelude::*;
use parlour_rules::quiz::Night;
use parlour_ui::{plural, room::use_party, text};

const SECONDS: [u16; 8] = [5, 10, 15, 20, 30, 45, 60, 120];

/// Inputs that a server function reads as `night: Option<Night>`.
pub(crate) fn fields() -> AnyView {
    let switch = |name: &'static str, label: &'static str| {
        view! { <label class="quiz-switch"><input type="checkbox" name=name value="true" /> {label}</label> }
    };
    let option = |(value, label): (String, String)| view! { <option value=value>{label}</option> };
    let seconds = SECONDS.map(|it| (it.to_string(), plural!("quiz.night.seconds", count = it)));
    let teams =
        Night::TEAMS.map(|it| (it.to_string(), plural!("quiz.night.team_count", count = it)));
    view! {
        <fieldset class="quiz-night">
            <legend>{text!("quiz.night.legend")}</legend>
            // A party knows whether its host presents.
            {use_party().is_none().then(|| switch("night[presenting]", text!("quiz.night.presenting")))}
            {switch("night[speed_points]", text!("quiz.night.speed_points"))}
            <div class="quiz-pair">
                <label class="field">
                    {text!("quiz.night.clock")}
                    <select name="night[question_seconds]">
                        <option value="">{text!("quiz.night.usual_clock")}</option>
                        {seconds.into_iter().map(option).collect_view()}
                    </select>
                </label>
                <label class="field">
                    {text!("quiz.night.teams")}
                    <select name="night[teams]">
                        <option value="0">{text!("quiz.night.no_teams")}</option>
                        {teams.map(option).collect_view()}
                    </select>
                </label>
            </div>
        </fieldset>
    }
    .into_any()
}

/// A sentence for each setting that changes how to play.
pub(crate) fn rules(night: Night) -> AnyView {
    let rules = [
        night.question_seconds.map(|seconds| plural!("quiz.night.clock_rule", count = seconds)),
        night.speed_points.then(|| text!("quiz.night.speed_rule").into()),
        (night.teams > 0).then(|| text!("quiz.night.teams_rule").into()),
    ];
    let rules = Vec::from_iter(rules.into_iter().flatten()).join(" ");
    (!rules.is_empty()).then(|| view! { <p class="small soft">{rules}</p> }).into_any()
}
