use leptos::prelude::*;
use leptos_meta::Title;

/// A whole page that says what went wrong, sent with that HTTP status.
#[component]
pub fn Trouble(status: u16, #[prop(into)] message: String) -> impl IntoView {
    #[cfg(feature = "ssr")]
    if let (Some(response), Ok(status)) =
        (use_context::<leptos_axum::ResponseOptions>(), status.try_into())
    {
        response.set_status(status);
    }
    let heading = if status == 404 { "Nothing here" } else { "Something went wrong" };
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
                <a class="button gold" href="/">"Back to the hall"</a>
            </section>
        </div>
    }
}

pub fn no_such_page() -> AnyView {
    view! { <Trouble status=404 message="There is no page at this address." /> }.into_any()
}
