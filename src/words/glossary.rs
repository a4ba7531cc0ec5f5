//! What each term compares, when it suits, and how it misleads.

use crate::measure::gaps::Measure;

pub fn measure(measure: Measure) -> &'static str {
    match measure {
        Measure::Independence => {
            "The share of each group that is selected (independence, or demographic parity). It suits cases where the outcome is unknown or itself biased. It misleads when groups really differ in what the decision should depend on."
        }
        Measure::Tpr => {
            "Of people with a positive outcome, the share selected (separation). When positive is good, this is equal opportunity. It suits harms of being passed over. It takes the recorded outcome for the truth."
        }
        Measure::Fpr => {
            "Of people with a negative outcome, the share selected (separation). When positive is bad, this is equal opportunity. It suits harms of being wrongly flagged. It takes the recorded outcome for the truth."
        }
        Measure::Ppv => {
            "Of people selected, the share with a positive outcome (sufficiency). It suits asking whether a flag means the same for everyone. It can be equal while one group bears far more errors."
        }
        Measure::Npv => {
            "Of people not selected, the share with a negative outcome (sufficiency). It suits asking whether being cleared means the same for everyone. It follows base rates more than treatment."
        }
        Measure::Oae => {
            "The share of decisions that are right (overall accuracy equality). It suits cases where both errors cost alike. Opposite errors can cancel in it."
        }
        Measure::Treatment => {
            "False negatives for each false positive (treatment equality). It shows which way a group's errors lean. It has no upper limit, and swings widely in small groups."
        }
        Measure::BalancePositive => {
            "The mean score of people with a positive outcome. It needs no threshold. It is in the score's own units, so it cannot be compared with gaps in rates."
        }
        Measure::BalanceNegative => {
            "The mean score of people with a negative outcome. It needs no threshold. It is in the score's own units, so it cannot be compared with gaps in rates."
        }
        Measure::Calibration => {
            "Among people with similar scores, the share with a positive outcome. It suits scores that are read as risks. Small groups leave few people in each bin, so it is large by chance."
        }
    }
}

pub const INDICES: [&str; 5] = [
    "Every index is 1 when all classes are the same size and 0 when one class holds everyone. A flag is a warning that gaps are likelier and harder to measure. No flag is no clearance.",
    "Gini and Shannon look at all classes and are lenient: one tiny class hardly moves them. Simpson is stricter.",
    "IIR, the inverse imbalance ratio, is the smallest class over the largest. It is the strictest, and one rare class takes it near 0.",
    "Rényi and Hill have an order. The higher it is, the more they look at the largest class alone.",
    "Theil, the Gini coefficient and Pietra measure how equal the amounts are, not who is represented: a file where everyone is 30 scores 1. They carry no flag.",
];

pub const READING_GAPS: [&str; 4] = [
    "A gap is the mean absolute difference over all pairs of groups. 0 is equal.",
    "The chance level is the mean gap when group labels are shuffled. Small groups make it large. p is the share of shuffles with a gap at least as large as the real one.",
    "Each group is also compared with the reference group. “Within tolerance” means that the whole 95% interval of the difference is small, and so is that of the ratio. A “disparity” is significant after Holm's correction for all of the report's comparisons, weighted towards the main ones, and a “signal” only by itself. Otherwise the data cannot say, which is no evidence of equal treatment.",
    "For a trained model, the ten gaps are means over the runs' test rows. Each group's verdict uses every row of the first run, predicted by a fit that did not see it.",
];

pub const CHOOSING: [&str; 3] = [
    "If the harm is a wrong decision against a person, look at separation: the false and true positive rates.",
    "If the harm is that a decision means less for one group than for another, look at sufficiency: the predictive values.",
    "If the outcome is unknown, or was itself recorded with bias, look at independence: the selection rates.",
];

pub const LIMITS: [&str; 4] = [
    "A disparity is a difference that chance does not explain. It does not show its cause, and this report is no legal verdict.",
    "The absence of a finding is no clearance. It covers only these attributes, these rows and these measures.",
    "Outcomes are taken as recorded. If they were recorded with bias, the measures that use them inherit it.",
    "Tests treat rows as independent people, unless a person column or a survey weight is named. Other dependence, as within a household or a sampling cluster, makes them too confident.",
];
