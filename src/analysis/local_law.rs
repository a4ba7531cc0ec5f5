//! The tables of Local Law 144: each job's rates by the rule's own categories.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::{
    context::{Context, Place},
    decisions,
    portion::Portion,
    stages,
};
use crate::{
    base::{
        collect::{distinct, gathered},
        ids::StageId,
        order::Arrange,
        text::fold,
    },
    measure::{
        impact::{SMALLEST_SHARE, shortfall},
        inference::{fisher, pooled_z},
        share::Share,
    },
    recipe::{
        categories::Category,
        grouping::{CROSS, Grouping},
        plan::{
            Plan,
            placing::{Placed, Placing},
        },
    },
    report::{
        Part,
        employers::{Against, By, LocalLawRow},
    },
};

/// More strata than this are no jobs.
const MOST_JOBS: usize = 500;

/// One of the rule's categories, or else a class that fits none.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Name<'a> {
    Placed(Category),
    Unplaced(&'a str),
}

/// Rows that are alike in their job and in every attribute.
struct Alike {
    job: Option<usize>,
    classes: Vec<u16>,
    share: Share,
}

pub async fn of_file(Context { plan, board, .. }: Context) {
    let placing = Placing::of(&plan);
    let has_rates = plan.recipe.positive_is.is_some()
        && plan.cases.suppressed.is_none()
        && plan.within.iter().all(|it| it.classes.len() <= MOST_JOBS);
    if !has_rates
        || !plan.recipe.terms().has_local_law_tables
        || (placing.sex.is_none() && placing.race.is_none())
    {
        return;
    }
    let tables = Tables { plan: &plan, placing };
    let local_law =
        [tables.of_selection(), tables.of_scoring()].into_iter().flatten().flatten().collect();
    board.post(Place::LocalLaw, Part { local_law, ..Part::default() });
}

struct Tables<'a> {
    plan: &'a Plan,
    placing: Placing,
}

impl<'a> Tables<'a> {
    /// None where the strata are made of the categories themselves.
    fn jobs(&self, plan: &'a Plan) -> Option<&'a Grouping> {
        plan.within.as_ref().filter(|within| {
            self.plan
                .attributes
                .iter()
                .flat_map(|it| &it.columns)
                .all(|name| !within.columns.contains(name))
        })
    }

    fn of_selection(&self) -> Option<Vec<LocalLawRow>> {
        let plan = self.plan;
        let Some(funnel) = &plan.comparing.funnel else {
            return plan.cases.decisions.as_ref().map(|_| {
                self.rows(&Portion::whole(plan), plan.favourable(), &|_| LocalLawRow::default())
            });
        };
        let named = plan.recipe.stages.as_ref()?.automated.as_ref();
        let stage =
            funnel.names.iter().position(|name| named.is_none_or(|it| fold(it) == fold(name)))?;
        let opening =
            |_| LocalLawRow { stage: Some(funnel.names[stage].clone()), ..LocalLawRow::default() };
        Some(self.rows(&stages::portion(plan, funnel, StageId(stage)), plan.favourable(), &opening))
    }

    fn of_scoring(&self) -> Option<Vec<LocalLawRow>> {
        let scored = Portion::whole(self.plan.scored.as_deref().unwrap_or(self.plan));
        let (overall, median) = decisions::scoring(&scored)?;
        let in_jobs = self.jobs(scored.plan).and_then(|_| {
            decisions::scoring_in_strata(&scored).zip(decisions::medians_in_strata(&scored))
        });
        let (portion, medians) = in_jobs.unwrap_or((overall, Vec::new()));
        Some(self.rows(&portion, true, &|job| LocalLawRow {
            median: job.and_then(|job| medians[job]).or(Some(median)),
            ..LocalLawRow::default()
        }))
    }

    /// `opening` gives what all the rows of a job share.
    fn rows(
        &self,
        portion: &Portion<'a>,
        favourable: bool,
        opening: &dyn Fn(Option<usize>) -> LocalLawRow,
    ) -> Vec<LocalLawRow> {
        let jobs = self.jobs(portion.plan);
        let mut counts = HashMap::<Vec<u16>, Share>::new();
        let mut codes = Vec::new();
        for (place, &row) in portion.all_rows().iter().enumerate() {
            codes.clear();
            codes.extend(
                jobs.into_iter().chain(&portion.plan.attributes).map(|it| it.codes[row as usize]),
            );
            let people = portion.cases.weight(place);
            let hits = if portion.cases.decision(place) == Some(favourable) { people } else { 0.0 };
            match counts.get_mut(&codes) {
                Some(share) => {
                    *share = Share { hits: share.hits + hits, people: share.people + people }
                }
                None => drop(counts.insert(codes.clone(), Share { hits, people })),
            }
        }
        let alike = |(mut classes, share): (Vec<u16>, Share)| Alike {
            job: jobs.map(|_| classes.remove(0).into()),
            classes,
            share,
        };
        let mut all: Vec<_> = counts.into_iter().map(alike).collect();
        all.arrange_by_key(|it| (it.job, it.classes.clone()));
        let of_job = |(job, alike): (Option<usize>, Vec<&Alike>)| {
            let opening = LocalLawRow {
                job: jobs.zip(job).map(|(jobs, job)| jobs.classes[job].label.clone()),
                ..opening(job)
            };
            [By::Sex, By::Race, By::Both]
                .into_iter()
                .flat_map(|by| self.table(&alike, LocalLawRow { by, ..opening.clone() }))
                .collect::<Vec<_>>()
        };
        gathered(all.iter(), |it| it.job).into_iter().flat_map(of_job).collect()
    }

    /// The attributes whose answers decide these rows' category. None if the file lacks one. A
    /// Hispanic person is of that category, whatever their race.
    fn sources(&self, by: By, alike: &Alike) -> Option<Vec<&Placed>> {
        let Placing { sex, race, ethnicity } = &self.placing;
        let says_hispanic = |placed: &&Placed| {
            placed.categories[usize::from(alike.classes[placed.attribute])]
                == Some(Category::Hispanic)
        };
        let origin = || Some(ethnicity.as_ref().filter(says_hispanic).unwrap_or(race.as_ref()?));
        Some(match by {
            By::Sex => vec![sex.as_ref()?],
            By::Race => vec![origin()?],
            By::Both => vec![sex.as_ref()?, origin()?],
        })
    }

    fn label(&self, placed: &Placed, alike: &Alike) -> &'a str {
        &self.plan.attributes[placed.attribute].classes
            [usize::from(alike.classes[placed.attribute])]
        .label
    }

    /// None if it is unknown.
    fn category(&self, by: By, alike: &Alike) -> Option<Vec<Name<'a>>> {
        let name = |placed: &Placed| match placed.categories
            [usize::from(alike.classes[placed.attribute])]
        {
            Some(Category::Unknown) => None,
            found => Some(found.map_or(Name::Unplaced(self.label(placed, alike)), Name::Placed)),
        };
        self.sources(by, alike)?.into_iter().map(name).collect()
    }

    fn same_as(&self, members: &[&Alike], everyone: &[&Alike]) -> Option<[String; 2]> {
        self.plan.attributes.iter().enumerate().find_map(|(at, attribute)| {
            let class = members.first()?.classes[at];
            let count = |all: &[&Alike]| all.iter().filter(|it| it.classes[at] == class).count();
            (count(members) == members.len() && count(everyone) == members.len()).then(|| {
                [attribute.name.clone(), attribute.classes[usize::from(class)].label.clone()]
            })
        })
    }

    fn table(&self, everyone: &[&Alike], opening: LocalLawRow) -> Vec<LocalLawRow> {
        if everyone.iter().all(|alike| self.sources(opening.by, alike).is_none()) {
            return Vec::new();
        }
        let total = |all: &[&Alike]| Share {
            hits: all.iter().map(|it| it.share.hits).sum::<f64>() + 0.0,
            people: all.iter().map(|it| it.share.people).sum::<f64>() + 0.0,
        };
        let mut categories = BTreeMap::from([(None, Vec::new())]);
        everyone.iter().for_each(|&alike| {
            categories.entry(self.category(opening.by, alike)).or_default().push(alike)
        });
        let overall = total(everyone);
        let is_small = |share: &Share| share.people < SMALLEST_SHARE * overall.people;
        let known = || {
            categories.iter().filter(|(name, _)| name.is_some()).map(|(_, members)| total(members))
        };
        let highest = |all: &mut dyn Iterator<Item = Share>| {
            all.max_by(|a, b| a.rate().total_cmp(&b.rate()).then(a.people.total_cmp(&b.people)))
                .filter(|it| it.hits > 0.0)
        };
        let standards = [highest(&mut known()), highest(&mut known().filter(|it| !is_small(it)))];
        let can_test = self.plan.cases.are_independent()
            && self.plan.cases.counts_whole_people()
            && self.plan.recipe.draws > 0;
        let row = |(names, members): (&Option<Vec<Name>>, &Vec<&Alike>)| {
            let share = total(members);
            let is_whole = opening.job.is_none() && opening.stage.is_none();
            let counted = LocalLawRow {
                classes: distinct(members.iter().flat_map(|alike| {
                    let sources = self.sources(opening.by, alike).unwrap_or_default();
                    sources.into_iter().map(|placed| self.label(placed, alike).to_owned())
                })),
                same_as: self.same_as(members, everyone).filter(|_| is_whole),
                n: Some(share.people),
                ..opening.clone()
            };
            let Some(names) = names else { return counted };
            let against = |standard: Share| {
                let is_tested = can_test && standard != share;
                Against {
                    ratio: share.rate() / standard.rate(),
                    range: None,
                    z: is_tested.then(|| pooled_z(standard, share)),
                    p: is_tested.then(|| fisher(share, standard)),
                    shortfall: Some(shortfall(share, standard)),
                }
            };
            let labels: Vec<_> = names
                .iter()
                .map(|name| match name {
                    Name::Placed(it) => it.label(),
                    Name::Unplaced(label) => label,
                })
                .collect();
            LocalLawRow {
                category: Some(labels.join(CROSS)),
                unplaced: names.iter().any(|name| matches!(name, Name::Unplaced(_))),
                selected: Some(share.hits),
                rate: Some(share.rate()),
                small: is_small(&share),
                to_highest: standards[0].map(against),
                to_highest_large: standards[1].filter(|_| !is_small(&share)).map(against),
                shortfall_to_overall: Some(shortfall(share, overall)),
                ..counted
            }
        };
        categories.iter().map(row).collect()
    }
}
