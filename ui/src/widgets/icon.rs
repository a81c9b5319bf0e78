use leptos::prelude::*;

/// A line drawing on a 24-unit square. Screen readers skip it, so label the control that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Bot,
    Chat,
    Check,
    Close,
    Download,
    Flag,
    Help,
    Leave,
    Menu,
    Muted,
    Pause,
    Play,
    Share,
    Shuffle,
    Sound,
    Theme,
    Trophy,
    Tv,
    Warning,
}

impl Icon {
    fn path(self) -> &'static str {
        match self {
            Self::Bot => "M5 8h14v11H5zM12 8V4M9 12v1M15 12v1M10 16h4M2 12v3M22 12v3",
            Self::Chat => "M4 5h16v11h-9l-4 4v-4H4z",
            Self::Check => "M5 13l5 5 9-11",
            Self::Close => "M6 6l12 12M18 6L6 18",
            Self::Download => "M12 4v11M7 11l5 5 5-5M5 20h14",
            Self::Flag => "M6 21V4M6 5h12l-3 4 3 4H6",
            Self::Help => "M8 9a4 4 0 1 1 6 3.4c-1.3.8-2 1.3-2 2.6M12 19v.2",
            Self::Leave => "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
            Self::Menu => "M5 7h14M5 12h14M5 17h14",
            Self::Muted => "M3 9h4l5-4v14l-5-4H3zM16 9l5 6M21 9l-5 6",
            Self::Pause => "M8 5v14M16 5v14",
            Self::Play => "M8 5l11 7-11 7z",
            Self::Share => "M12 15V4M8 7l4-4 4 4M5 12v8h14v-8",
            Self::Shuffle => "M3 7h4l9 10h5M3 17h4l9-10h5M18 4l3 3-3 3M18 14l3 3-3 3",
            Self::Sound => "M3 9h4l5-4v14l-5-4H3zM16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
            Self::Theme => "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z",
            Self::Trophy => "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 5 4 6M17 6h4q0 5-4 6M12 15v5M8 20h8",
            Self::Tv => "M3 5h18v12H3zM8 21h8",
            Self::Warning => "M12 4l9 16H3zM12 10v4M12 17v.2",
        }
    }

    pub fn view(self) -> AnyView {
        view! {
            <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
                <path d=self.path()></path>
            </svg>
        }
        .into_any()
    }
}
