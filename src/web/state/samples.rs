//! The bundled samples.

use crate::present::tabs::View;

pub struct Sample {
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub credit: &'static str,
    pub is_in_thesis: bool,
    pub opens_on: View,
}

impl Sample {
    pub fn named(name: &str) -> Option<&'static Self> {
        SAMPLES.iter().find(|sample| sample.name == name)
    }
}

pub fn credit(sample: &str) -> Option<String> {
    Sample::named(sample).map(|sample| format!("Data: {}.", sample.credit))
}

pub const SAMPLES: &[Sample] = &[
    Sample {
        name: "hiring",
        title: "Hiring (simulated)",
        about: "4,000 invented applications for three jobs, with two planted gaps.",
        credit: "simulated for Evenhand; no real employer or person",
        is_in_thesis: false,
        opens_on: View::Findings,
    },
    Sample {
        name: "pay",
        title: "Pay (simulated)",
        about: "An invented payroll of 1,500 people, with a planted gap between women and men.",
        credit: "simulated for Evenhand; no real employer or person",
        is_in_thesis: false,
        opens_on: View::Findings,
    },
    Sample {
        name: "layoffs",
        title: "Layoffs (simulated)",
        about: "An invented reduction in force among 1,100 people, with a planted gap by age.",
        credit: "simulated for Evenhand; no real employer or person",
        is_in_thesis: false,
        opens_on: View::Findings,
    },
    Sample {
        name: "loans",
        title: "Loans (simulated)",
        about: "5,000 invented applications, with race known only as probabilities.",
        credit: "simulated for Evenhand; no real person",
        is_in_thesis: false,
        opens_on: View::Findings,
    },
    Sample {
        name: "readmissions",
        title: "Readmissions (simulated)",
        about: "4,000 invented patients, and a model that understates one group's risk.",
        credit: "simulated for Evenhand; no real person",
        is_in_thesis: false,
        opens_on: View::Findings,
    },
    Sample {
        name: "training-set",
        title: "Training set (simulated)",
        about: "3,000 invented rows, with few women, a proxy and missing incomes.",
        credit: "simulated for Evenhand; no real person",
        is_in_thesis: false,
        opens_on: View::Record,
    },
    Sample {
        name: "compas",
        title: "COMPAS",
        about: "Risk scores for 6,172 defendants in Florida, and who was re-arrested.",
        credit: "ProPublica (Angwin, Larson, Mattu, Kirchner), 2016",
        is_in_thesis: true,
        opens_on: View::Findings,
    },
    Sample {
        name: "statlog",
        title: "Statlog",
        about: "1,000 German loans, as good or bad risks.",
        credit: "H. Hofmann; UCI; CC BY 4.0",
        is_in_thesis: true,
        opens_on: View::Findings,
    },
    Sample {
        name: "adult",
        title: "Adult",
        about: "Who earned over $50,000 among 32,561 people in the 1994 US census.",
        credit: "B. Becker, R. Kohavi; UCI; CC BY 4.0",
        is_in_thesis: true,
        opens_on: View::Findings,
    },
    Sample {
        name: "credit-default",
        title: "Credit default",
        about: "30,000 card holders in Taiwan, and who defaulted.",
        credit: "I-C. Yeh, C. Lien; UCI; CC BY 4.0",
        is_in_thesis: true,
        opens_on: View::Findings,
    },
    Sample {
        name: "students",
        title: "Portuguese students",
        about: "649 pupils, and who passed the course.",
        credit: "P. Cortez, A. Silva; UCI; CC BY 4.0",
        is_in_thesis: true,
        opens_on: View::Findings,
    },
    Sample {
        name: "titanic",
        title: "Titanic",
        about: "889 passengers, and who survived.",
        credit: "Kaggle",
        is_in_thesis: true,
        opens_on: View::Findings,
    },
    Sample {
        name: "communities",
        title: "Communities",
        about: "Violent crime in 1,993 US towns and cities.",
        credit: "M. Redmond; US Census, FBI; UCI; CC BY 4.0",
        is_in_thesis: true,
        opens_on: View::Findings,
    },
    Sample {
        name: "fico",
        title: "FICO",
        about: "Credit scores by race, and what each lending rule would cost.",
        credit: "US Federal Reserve, 2007; S. Barocas, M. Hardt, A. Narayanan",
        is_in_thesis: false,
        opens_on: View::Mitigate,
    },
];
