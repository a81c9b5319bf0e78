use leptos::prelude::*;

pub(super) const FALSE_CLAIM: &str = "A false claim puts you out, and your stake stays in the pot.";

pub(super) fn rules() -> AnyView {
    view! {
        <ol>
            <li>
                <b>"Make your card."</b>
                " Pick nine numbers from 1 to 50 and place them as you like."
            </li>
            <li>
                <b>"Watch the balls."</b>
                " You see only the latest two, and nothing is marked for you. Tap your numbers \
                 as they come."
            </li>
            <li>
                <b>"Call bingo"</b>
                " once a row, a column or a diagonal has been called. The first true claim \
                 takes the pot."
            </li>
            <li><b>"Be sure."</b> " " {FALSE_CLAIM} " If nobody claims, the house keeps it."</li>
        </ol>
        <p class="small soft">
            "On a keyboard, 1 to 9 mark the squares in reading order, and B claims."
        </p>
    }
    .into_any()
}
