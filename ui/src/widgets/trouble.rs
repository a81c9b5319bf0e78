use leptos::prelude::*;
use leptos_meta::Title;

use crate::text;

/// A whole page that says what went wrong, sent with that HTTP status.
#[component]
pub fn Trouble(
    status: u16,
    #[prop(into)] message: String,
    /// A better way on than the front page.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    #[cfg(feature = "ssr")]
    if let (Some(response), Ok(status)) =
        (use_context::<leptos_axum::ResponseOptions>(), status.try_into())
    {
        response.set_status(status);
    }
    let heading = if status == 404 {
        text!("widgets.error_page.not_found")
    } else {
        text!("widgets.error_page.failed")
    };
    let ball = |(at, digit): (usize, char)| {
        view! { <span class=format!("ball tens-{at}")>{digit.to_string()}</span> }
    };
    view! {
        <Title text=heading />
        <div class="page narrow">
            <section class="panel stage trouble">
                <div aria-hidden="true">
                    {status.to_string().chars().enumerate().map(ball).collect_view()}
                </div>
                <h1>{heading}</h1>
                <p>{message}</p>
                {children.map(|children| children())}
                <a class="button gold" href="/">{text!("widgets.error_page.back")}</a>
            </section>
        </div>
    }
}

pub fn no_such_page() -> AnyView {
    view! { <Trouble status=404 message=text!("widgets.error_page.no_such_page") /> }.into_any()
}
