//! The dashboard's requests and figures, as the JSON that the web page exchanges.

use crate::screens::App;
#[cfg(target_arch = "wasm32")]
pub(super) use crate::screens::dashboard::verdict;
use crate::screens::dashboard::{Dashboard, Request};

pub(super) fn obey(app: &mut App, request: &[u8]) {
    if let Ok(request) = serde_json::from_slice::<Request>(request) {
        request.carry_out(app);
    }
}

pub(super) fn dashboard(app: &App) -> String {
    serde_json::to_string(&Dashboard::of(app)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pack::source::Source;
    use crate::save::Save;
    use crate::screens::{Context, Play};
    use crate::testing::scene;
    use serde_json::Value;

    /// A control's request is understood when it comes back, and nonsense is ignored.
    #[test]
    fn a_request_comes_back_as_it_went() {
        let play = Play::new(Source::classic(), scene(&["W B"]).game);
        let mut app = App::playing(play, Context::new(Save::default(), None, 0));
        let before = dashboard(&app);
        obey(&mut app, b"nonsense");
        obey(&mut app, br#"{"campaign": "none"}"#);
        assert_eq!(dashboard(&app), before);
        let shown: Value = serde_json::from_str(&before).unwrap();
        obey(&mut app, shown["groups"][0]["controls"][0]["request"].to_string().as_bytes());
        assert!(app.is_paused());
    }
}
