//! Taking in data, recipes, reports and samples.

use super::{
    App,
    data_file::{OpenFile, Origin},
    navigation::Screen,
};
use crate::{
    base::Problem,
    present::views::View,
    recipe::{Recipe, saved::Saved},
    session::requests::{BundledRecipe, Inspect, ReadSaved},
    web::transport::{
        host::{Parcel, host},
        link::Link,
    },
};

/// A sample whose full audit is estimated at more than this, on one core, opens with the quick look.
const QUICK_LOOK_FROM_SECONDS: f64 = 40.0;

/// In a worker of its own, so that a bad file loses nothing.
async fn read_saved(file: &Parcel, expected: Saved) -> Result<(Saved, Recipe), Problem> {
    Ok(Link::start().exchange(ReadSaved { expected }, file).await?.0)
}

async fn read_recipe(file: &Parcel) -> Result<Recipe, Problem> {
    Ok(read_saved(file, Saved::Recipe).await?.1)
}

impl App {
    /// Forgets the old file and everything that came of it.
    fn replace_file(self, data: Parcel, file: Option<OpenFile>) {
        self.audit.clear();
        self.source.replace(data, file);
    }

    /// A file of the visitor's, which may be data, a recipe or a report.
    pub fn open_any(self, file: Parcel, name: String) {
        if name.to_lowercase().ends_with(".json") {
            self.open_saved(file, Saved::Recipe);
        } else {
            self.open_data(file, name);
        }
    }

    pub fn open_data(self, data: Parcel, name: String) {
        self.source.note_visitors_data();
        let are_users = self.source.origin().is_none_or(|origin| origin == Origin::Visitor);
        let expected = self.form.expect_file();
        self.replace_file(data, Some(OpenFile { name, origin: Origin::Visitor }));
        self.navigation.switch_to(Screen::Setup);
        let recipe = Recipe { read: expected.read.clone(), ..Recipe::default() };
        self.opening.start(self.alerts.loading(async move {
            // An unreadable file is reported by the set-up screen, and the settings stay.
            if let Ok(setup) = self.source.link().ask(Inspect { recipe }).await {
                self.form.meet_file(expected, &setup.preview, are_users);
            }
            Ok(())
        }));
    }

    /// Opens a file of JSON as what it is. `expected` only words a refusal.
    pub fn open_saved(self, file: Parcel, expected: Saved) {
        self.source.note_visitors_data();
        self.alerts.load(async move {
            match read_saved(&file, expected).await? {
                (Saved::Recipe, recipe) => self.take_recipe(recipe),
                (Saved::Report, recipe) => self.take_report(file, recipe),
            }
            Ok(())
        });
    }

    pub fn open_linked_recipe(self, file: Parcel) {
        self.alerts
            .load(async move { read_recipe(&file).await.map(|recipe| self.take_recipe(recipe)) });
    }

    fn take_recipe(self, recipe: Recipe) {
        // Beside a sample, or a file that could not be read, a recipe is meant for another file.
        let has_its_file =
            self.source.origin() == Some(Origin::Visitor) && self.source.unreadable().is_none();
        self.form.load(recipe, !has_its_file);
        if self.source.is_open() {
            self.navigation.switch_to(Screen::Setup);
        }
    }

    fn take_report(self, file: Parcel, recipe: Recipe) {
        self.opening.cancel();
        self.replace_file(Parcel::NONE, None);
        self.source.keep_report(file);
        self.form.load(recipe.clone(), true);
        self.audit.adopt_report(recipe);
        self.navigation.switch_to(Screen::Results);
    }

    /// Loads a sample and runs it, with the settings in this file or else its own.
    pub fn open_sample(self, name: &'static str, settings: Option<Parcel>) {
        self.opening.start(self.alerts.loading(async move {
            let linked = match settings {
                Some(file) => Some(read_recipe(&file).await?),
                None => None,
            };
            let data = host().sample(name).await?;
            let file = OpenFile { name: format!("{name}.csv"), origin: Origin::Sample(name) };
            self.replace_file(data, Some(file));
            self.navigation.switch_to(Screen::Results);
            let recipe = match linked {
                Some(recipe) => recipe,
                None => own_recipe(&self.source.link(), name).await?,
            };
            self.form.load(recipe, false);
            self.audit.start();
            Ok(())
        }));
    }

    /// Audits the data of the page that embeds this one. The only report that comes back is that
    /// of the run begun here, on that data.
    pub async fn audit_for_host(
        self,
        data: Parcel,
        recipe: Parcel,
        view: Option<View>,
    ) -> Result<Parcel, Problem> {
        let recipe = read_recipe(&recipe).await?;
        // A file or recipe that the visitor is opening must land first, or it would be mixed with the host's.
        self.alerts.loaded().await;
        self.replace_file(
            data,
            Some(OpenFile { name: "Data from this site".into(), origin: Origin::Host }),
        );
        self.form.set(recipe);
        view.into_iter().for_each(|view| self.navigation.choose_view(view));
        self.audit
            .start_and_report()
            .await
            .map_err(|_| Problem::new("The audit was interrupted."))?
    }
}

async fn own_recipe(link: &Link, sample: &str) -> Result<Recipe, Problem> {
    let recipe = link.ask(BundledRecipe { name: sample.into() }).await?;
    let [seconds, _] = link.ask(Inspect { recipe: recipe.clone() }).await?.draft.seconds;
    Ok(if seconds > QUICK_LOOK_FROM_SECONDS { recipe.quick_look() } else { recipe })
}
