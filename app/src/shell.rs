//! The document around the app.

use leptos::{nonce::use_nonce, prelude::*};
use leptos_meta::MetaTags;
use parlour_ui::{
    game::offered_games,
    hall, locale,
    server::{
        backend,
        session::{self, base_url},
    },
};

use crate::App;

/// Runs before the first paint, so that a dark page never flashes light.
const THEME_SCRIPT: &str = "\
const dark=matchMedia('(prefers-color-scheme:dark)');\
(dark.onchange=()=>{let chosen;try{chosen=localStorage['parlour:theme']}catch{}\
document.documentElement.dataset.theme=chosen??(dark.matches?'dark':'light')})()";

/// Drops a second tap on a form while the browser is posting the first by itself. The idempotency
/// key is not enough for a new visitor, because each request would make its own guest.
const SUBMIT_ONCE_SCRIPT: &str = "\
let postedAt=0;\
addEventListener('submit',event=>{\
if(Date.now()-postedAt<5000){event.preventDefault();event.stopPropagation()}\
else if(!document.documentElement.dataset.hydrated)postedAt=Date.now()},true);\
addEventListener('pagehide',()=>postedAt=0)";

/// Fetches the WASM, the texts and the page's chunk in parallel, and then hydrates.
///
/// It is a classic script and not a module, so it runs only after the stylesheet has loaded, and
/// its downloads do not delay the first paint. It waits for `DOMContentLoaded`, because a cached
/// WASM can be ready before the document is parsed.
const BOOT_SCRIPT: &str = "\
(async(assets,chunks)=>{\
const parsed=new Promise(done=>addEventListener('DOMContentLoaded',done));\
const preload=link=>document.head.append(Object.assign(document.createElement('link'),link));\
const chunk=document.querySelector('meta[name=chunk]')?.content;\
const wasm=fetch(assets+'parlour_bg.wasm');\
const textsOf=part=>`${assets}texts/${document.documentElement.lang}/${part}.json`;\
const texts=fetch(textsOf('main')).then(file=>file.text());\
preload({rel:'modulepreload',href:assets+'chunks.js'});\
if(chunk)for(const href of[textsOf(chunk),...(chunks[chunk]??[]).map(file=>assets+file+'.wasm')])\
preload({rel:'preload',as:'fetch',crossOrigin:'',href});\
const parlour=await import(assets+'parlour.js');\
await parlour.default({module_or_path:wasm});\
await parsed;\
parlour.hydrate(await texts,chunk)})";

pub fn shell() -> impl IntoView {
    let backend = backend();
    let asset = |name| backend.asset_url(name);
    let boot = format!("{BOOT_SCRIPT}({:?},{})", asset(""), backend.chunks);
    let preview =
        |property, content| leptos::html::meta().content(content).attr("property", property);
    let is_front_page = session::path().is_some_and(|path| path == "/");
    let icon = |file| backend.logo_url().unwrap_or_else(|| asset(file));
    let accent = backend.hall.settings().accent.as_ref().map(|it| format!("--accent:{it}"));
    view! {
        <!DOCTYPE html>
        <html
            lang=locale::language().code()
            style=accent
            data-build=backend.build
            data-games=offered_games()
            data-name=hall::fact("name")
            data-logo=hall::fact("logo")
            data-contact=hall::fact("contact")
            data-notice=hall::fact("notice")
        >
            <head>
                <meta charset="utf-8" />
                <meta name="viewport" content="width=device-width, initial-scale=1" />
                // These repeat `--bg` of style/00-tokens.css, as a meta tag cannot read a variable.
                <meta name="theme-color" content="#fdf0d9" media="(prefers-color-scheme: light)" />
                <meta name="theme-color" content="#190b29" media="(prefers-color-scheme: dark)" />
                {preview("og:site_name", hall::name())}
                {preview("og:image", base_url() + &icon("icon-512.png"))}
                <script nonce=use_nonce() inner_html=THEME_SCRIPT></script>
                <script nonce=use_nonce() inner_html=SUBMIT_ONCE_SCRIPT></script>
                <link rel="stylesheet" href=asset("parlour.css") />
                // The front page leaves these until it loads a chunk.
                {view! { <link id="game-styles" rel="stylesheet" href=asset("games.css") /> }.attr("disabled", is_front_page)}
                <link
                    rel="preload"
                    href=asset("fonts/lilita-one.woff2")
                    r#as="font"
                    crossorigin=""
                />
                <link rel="icon" href=icon("icon.svg") />
                <link rel="apple-touch-icon" href=icon("icon-192.png") />
                <link rel="manifest" href=asset("parlour.webmanifest") />
                <MetaTags />
                <script nonce=use_nonce() inner_html=boot></script>
            </head>
            <body>
                <App />
            </body>
        </html>
    }
}
