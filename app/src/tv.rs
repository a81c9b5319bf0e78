//! `/tv`: a short address for a remote control, which asks for a room's code.

use leptos::{prelude::*, server_fn::ServerFn};
use leptos_meta::Title;
use parlour_service::Problem;
use parlour_ui::{chunk, chunks::Chunk, game::Screen, text, widgets::Form};

pub(crate) static CHUNK: Chunk = chunk!(tv, show);

pub(crate) fn page() -> AnyView {
    CHUNK.show(Screen::Entrance)
}

fn show(_: Screen) -> AnyView {
    view! {
        <Title text=text!("tv_code.title") />
        <div class="page tv-code-page">
            <Form action=ShowOnTv::PATH class="panel stage centred">
                <h1>{text!("tv_code.title")}</h1>
                <label class="field">
                    {text!("tv_code.field")}
                    <input name="code" autocomplete="off" autocapitalize="characters" spellcheck="false" autofocus required />
                </label>
                <button class="button gold big">{text!("tv_code.button")}</button>
                <p class="soft">{text!("tv_code.about")}</p>
            </Form>
        </div>
    }
    .into_any()
}

#[server(endpoint = "page/hall/tv")]
async fn show_on_tv(code: String) -> Result<String, Problem> {
    use parlour_ui::server::{backend, form};

    let room = backend().hall.rooms().room_by_code(&code.replace([' ', '-'], "").parse()?).await?;
    form::go(format!("{}/tv", parlour_service::room_path(room)))
}
