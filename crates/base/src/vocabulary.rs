//! The words that files use, in English, German, French, Spanish, Italian, Portuguese and Dutch.
//! They only suggest: the user can set every part that they play.

use super::text::{fold, words};

/// Lower-case entries, divided by bars.
#[derive(Clone, Copy)]
pub struct Words(pub &'static str);

impl Words {
    fn entries(self) -> impl Iterator<Item = &'static str> {
        self.0.split('|')
    }

    /// True if the text is one of the entries.
    pub fn is(self, text: &str) -> bool {
        let text = fold(text);
        self.entries().any(|entry| entry == text)
    }

    /// True if one of the entries stands in the text, as whole words.
    pub fn is_in(self, text: &str) -> bool {
        let text = format!(" {} ", words(text).join(" "));
        self.entries().any(|entry| text.contains(&format!(" {entry} ")))
    }
}

pub const YES: Words = Words("1|yes|true|y|t|sí|si|sì|ja|oui|sim");
pub const NO: Words = Words("0|no|false|n|f|nein|non|não|nee");
pub const TOTALS: Words = Words(
    "total|totals|subtotal|totale|totaal|totaux|totales|gesamt|insgesamt|ergebnis|gesamtergebnis|teilergebnis|summe|zwischensumme|gesamtsumme|eindtotaal|subtotaal|subtotale",
);

pub const SEX: Words =
    Words("sex|gender|geschlecht|sexe|genre|sexo|género|genero|sesso|genere|geslacht");
pub const WOMEN: Words = Words(
    "female|females|women|woman|frau|frauen|weiblich|femme|femmes|féminin|mujer|mujeres|femenino|\
     donna|donne|femmina|femminile|mulher|mulheres|feminino|vrouw|vrouwen|vrouwelijk",
);
pub const MEN: Words = Words(
    "male|males|men|man|mann|männer|männlich|homme|hommes|masculin|hombre|hombres|varón|masculino|\
     uomo|uomini|maschio|maschile|homem|homens|mannen|mannelijk",
);
/// A woman's initial and a man's. An M is either, so only a pair says which.
pub const INITIALS: [[&str; 2]; 5] = [["f", "m"], ["w", "m"], ["v", "m"], ["f", "h"], ["m", "h"]];

/// Inside a longer answer, these may mean something else.
const DECLINING_ANSWERS: Words = Words(
    "unk|refused|refusal|withheld|no answer|no response|no reply|no data|no information|not sure|\
     unsure|unanswered|missing|blank|dk|k a|nsp|ns nc",
);
const DECLINING_PHRASES: Words = Words(
    "unknown|undisclosed|unspecified|undeclared|unreported|unavailable|unstated|decline|declined|\
     declines|prefer not|prefers not|preferred not|rather not|choose not|chose not|not wish|\
     not want|t wish|t want|t know|not know|not known|not stated|not available|not provided|\
     not given|not specified|not reported|not recorded|not applicable|not answered|not disclosed|\
     not declared|not identified|not collected|not answer|not say|not disclose|not self identify|\
     not respond|refused to|patient refused|client refused|unable to obtain|unable to answer|not obtained|not asked|opt out|opted out|\
     keine angabe|keine angaben|keine antwort|verweigert|weiß nicht|ohne angabe|unbekannt|nicht angegeben|nicht bekannt|\
     inconnu|inconnue|non renseigné|non renseignée|non précisé|non communiqué|non déclaré|\
     sans réponse|refus|refuse de|ne se prononce pas|ne sait pas|ne souhaite pas|préfère ne pas|\
     no consta|desconocido|desconocida|no sabe|no contesta|no especificado|no declarado|\
     sin especificar|sin datos|sin respuesta|no responde|se niega|prefiero no|\
     sconosciuto|sconosciuta|non specificato|non dichiarato|non indicato|non disponibile|\
     preferisco non|non risponde|nessuna risposta|rifiuto|\
     desconhecido|desconhecida|ignorado|não informado|não declarado|não declarada|sem declaração|\
     prefiro não|não respondeu|sem resposta|recusa|recusou|\
     onbekend|niet opgegeven|niet ingevuld|geen antwoord|geen opgave|liever niet|weigert|weet niet",
);

/// True of an answer that declines, or does not know.
pub fn declines(answer: &str) -> bool {
    DECLINING_ANSWERS.is(&words(answer).join(" ")) || DECLINING_PHRASES.is_in(answer)
}

/// Under other names, a U may be urban or unmarried.
pub fn declines_in(column: &str, answer: &str) -> bool {
    declines(answer) || (Words("u").is(answer) && (SEX.is_in(column) || RACE.is_in(column)))
}

pub const HISPANIC: Words =
    Words("hispanic|hisp|latino|latina|latinx|latine|mexican|chicano|chicana|cuban|puerto rican");
/// Origins that the EEO-1 report counts as Asian.
pub const ASIAN: Words = Words(
    "asian|chinese|filipino|japanese|korean|vietnamese|asian indian|pakistani|cambodian|thai|malaysian",
);

/// With the month in which each is under way.
pub const SEASONS: [(Words, u32); 4] = [
    (Words("winter|hiver|invierno|inverno"), 1),
    (Words("spring|frühling|frühjahr|printemps|primavera|lente|voorjaar"), 4),
    (Words("summer|sommer|été|verano|estate|verão|zomer"), 7),
    (Words("fall|autumn|herbst|automne|otoño|autunno|outono|herfst|najaar"), 10),
];

// In the names of columns.
pub const RACE: Words = Words(
    "race|ethnicity|ethnic|raza|etnia|ethnie|ethnizität|herkunft|migrationshintergrund|origine|raça|cor|razza|etniciteit|afkomst",
);
pub const AGE: Words = Words("age|alter|âge|edad|età|idade|leeftijd");
pub const OTHER_PROTECTED: Words = Words(
    "religion|religión|religione|religião|religie|nationality|nationalität|staatsangehörigkeit|nationalité|nacionalidad|\
     nazionalità|nacionalidade|nationaliteit|citizenship|disability|disabled|behinderung|schwerbehinderung|handicap|\
     discapacidad|disabilità|deficiência|veteran|marital|marriage|familienstand|estado civil|\
     stato civile|orientation|caste",
);
pub const BIRTH: Words = Words(
    "birth|birthdate|birthday|dateofbirth|dob|born|geburtsdatum|geboortedatum|naissance|nacimiento|\
     nascimento|nascita",
);
pub const YEAR: Words = Words("year|jahr|année|año|anno|ano|jaar");
pub const DATE: Words =
    Words("date|dated|datum|eintrittsdatum|austrittsdatum|fecha|applied on|hired on");
pub const DECISION: Words = Words(
    "decision|hired|approved|admitted|selected|accepted|offer|offered|prediction|predicted|flagged|\
     promoted|shortlisted|result|status|disposition|entscheidung|ergebnis|eingestellt|décision|résultat|\
     embauché|decisión|resultado|contratado|contratados|decisione|esito|assunto|decisão|beslissing|\
     aangenomen",
);
pub const OUTCOME: Words = Words(
    "outcome|target|label|actual|truth|default|defaulted|repaid|recid|survived|readmitted|ausgefallen|y|class",
);
/// Of numbers that name classes, and of those that do not.
pub const CODED: Words = Words(
    "nationality|religion|country|language|marital|disability|code|status|type|category|region|state|\
     occupation|department|reason|abteilung|beruf|código|codice|categoría|catégorie|afdeling",
);
pub const MEASURED: Words = Words(
    "year|years|months|days|hours|count|number|num|score|rate|pct|percent|share|size|amount|jahre|\
     stunden|anzahl|années|heures|años|horas|anni|ore|anos|jaren|uren|aantal",
);
pub const IDENTIFIER: Words = Words(
    "id|uuid|ssn|email|personalnummer|personalnr|pers nr|emp no|matricule|matricola|matrícula|personeelsnummer",
);
/// After a word for a person, these make it an identifier too.
pub const NUMBER: Words = Words("number|no|key|nr|nummer|numéro|número|numero");
pub const PERSON: Words = Words(
    "person|candidate|applicant|employee|customer|client|user|patient|student|borrower|respondent|\
     participant|subject|member|worker|defendant|individual|bewerber|mitarbeiter|kunde|candidat|salarié|\
     candidato|empleado|cliente|dipendente|funcionário|kandidaat|medewerker|klant",
);
pub const WEIGHT: Words = Words(
    "weight|weights|wt|wgt|fnlwgt|pwgtp|perwt|wtfinl|weighting|gewicht|poids|pondération|ponderación|peso",
);

// In cells.
pub const RACES: Words =
    Words("white|black|asian|hispanic|caucasian|african|branca|preta|parda|blanco|negro");
pub const CHOSEN: Words = Words(
    "hired|approved|admitted|selected|accepted|offer|offered|promoted|pass|passed|eingestellt|zusage|\
     genehmigt|embauché|retenu|accepté|contratado|aprobado|admitido|assunto|approvato|aprovado|\
     aangenomen|goedgekeurd",
);
pub const TICKED: Words = Words("1.0|x|checked|selected|✓");
pub const UNTICKED: Words =
    Words("0.0|unchecked|not selected|not checked|not mentioned|not quoted|nicht genannt|off");
/// These are also ordinary answers.
pub const SUMMARIES: Words =
    Words("sum|summe|somme|suma|somma|soma|som|average|mean|overall|all|alle|tous|todos|tutti");
/// At the start of a footnote.
pub const REMARKS: Words = Words(
    "source|note|notes|confidential|generated|exported|printed|copyright|quelle|hinweis|fuente|nota|\
     fonte|bron",
);
/// In place of a count that is too small to publish.
pub const SUPPRESSED: Words =
    Words("*|**|***|x|c|s|[c]|[x]|(s)|(d)|‡|†|suppressed|masked|redacted|secret|geheim");
pub const CURRENCIES: Words = Words(
    "usd|eur|gbp|chf|pln|czk|huf|ron|sek|nok|dkk|cad|aud|nzd|jpy|cny|inr|brl|mxn|zar|sgd|hkd|$|€|£|¥",
);

// What the jobs look for, in names and in cells.
pub const ADVANCED: Words = Words(
    "hired|hire|selected|accepted|offer|offered|promoted|pass|passed|shortlisted|interviewed|invited|\
     admitted|eingestellt|zusage|eingeladen|embauché|retenu|contratado|assunto|aangenomen",
);
pub const LET_GO: Words = Words(
    "laid off|layoff|let go|terminated|dismissed|redundant|selected|impacted|affected|eliminated|rif|gekündigt|\
     entlassen|licencié|despedido|licenziato|demitido|ontslagen",
);
pub const GRANTED: Words = Words(
    "approved|approve|accepted|granted|funded|originated|genehmigt|accepté|accordé|aprobado|approvato|\
     aprovado|goedgekeurd",
);
/// These turn another word round.
pub const NEGATIONS: Words = Words(
    "not|no|non|never|nicht|kein|keine|pas|não|niet|geen|declined|rejected|refused|withdrawn|failed|another|other|elsewhere",
);
pub const PAY: Words = Words(
    "pay|salary|wage|wages|earnings|compensation|gehalt|grundgehalt|bruttogehalt|monatsgehalt|jahresgehalt|\
     monatsbrutto|jahresbrutto|stundenlohn|lohn|entgelt|salaire|salario|sueldo|\
     stipendio|retribuzione|salário|salaris|loon",
);
pub const WORKING_TIME: Words = Words(
    "fte|hours|hrs|full time|part time|parttime|teilzeit|arbeitszeit|temps partiel|tiempo parcial|tempo parziale|deeltijd|wochenstunden|stunden|beschäftigungsgrad|pensum|etp|heures|horas|jornada|ore|uren|deeltijdfactor",
);
pub const INTEREST: Words =
    Words("apr|interest|note rate|spread|zins|zinssatz|taux|interés|tasso|juros|rente");
pub const PROBABILITY: Words = Words(
    "prob|probability|proba|pd|ausfallwahrscheinlichkeit|wahrscheinlichkeit|probabilité|probabilidad",
);
pub const RISK: Words =
    Words("risk|chance|likelihood|risiko|risque|riesgo|rischio|risco|risico|kans");
pub const PER_CENT: Words = Words("pct|percent|per cent|percentage|prozent|pourcentage|porcentaje");
/// Scales of classes, each from its low end. An entry is one step.
pub const SCALES: [&[Words]; 3] = [
    &[
        Words("none"),
        Words("very low|minimal"),
        Words("low|mild|minor"),
        Words("medium|moderate|mid"),
        Words("high|severe|major"),
        Words("very high|critical|extreme"),
    ],
    &[
        Words("non urgent|non-urgent|nonurgent|routine|elective"),
        Words("less urgent|semi-urgent|standard"),
        Words("urgent"),
        Words("very urgent|emergent|emergency"),
        Words("immediate|resuscitation|critical"),
    ],
    &[
        Words("very poor|very bad"),
        Words("poor|bad"),
        Words("fair|average"),
        Words("good"),
        Words("very good"),
        Words("excellent"),
    ],
];
pub const PRICE: Words = Words(
    "apr|interest|note rate|spread|fee|fees|price|premium|zins|zinssatz|taux|interés|tasso|juros|rente",
);
pub const POST: Words =
    Words("job|position|role|req|requisition|vacancy|stelle|poste|puesto|posizione|vaga|vacature");
pub const UNIT: Words = Words(
    "department|dept|unit|division|abteilung|bereich|département|departamento|reparto|afdeling",
);
pub const STANDING: Words = Words(
    "grade|level|band|tenure|experience|years of service|service yrs|service years|seniority|stufe|\
     entgeltgruppe|tarifgruppe|betriebszugehörigkeit|dienstjahre|niveau|ancienneté|nivel|antigüedad|livello|\
     anzianità|nível|schaal",
);
pub const OFFER: Words = Words("offer|offered|angebot|offre|oferta|offerta|proposta|aanbod");
/// The employer said yes to these people.
pub const OFFER_DECLINED: Words = Words(
    "offer declined|declined offer|offer rejected|rejected offer|offer refused|refused offer|\
     angebot abgelehnt|offre refusée|oferta rechazada|offerta rifiutata|proposta recusada|aanbod afgewezen",
);
/// What a candidate does with an offer.
pub const TAKEN_UP: Words = Words(
    "hire|hired|accept|accepted|acceptance|signed|start|started|joined|onboarded|enrolled|eingestellt|\
     angenommen|embauché|accepté|contratado|aceptada|assunto|aangenomen",
);
pub const CREDIT: Words =
    Words("fico|credit score|dti|debt to income|ltv|cltv|loan to value|schufa");
pub const RANK: Words = Words(
    "rank|ranking|position|rang|platz|classement|posición|puesto|posizione|graduatoria|posição|classificação|rangorde",
);
/// Of applications that no one decided.
pub const UNDECIDED: Words = Words(
    "withdrew|withdrawn|offer declined|declined offer|withdrawal|no longer interested|not interested|dropped out|unresponsive|another offer|other offer|resigned|resignation|pending|in review|under review|in progress|on hold|open|incomplete|incompleteness|no show|cancelled|canceled|duplicate|zurückgezogen|offen|retiré|retirée|en cours|retirado|retirada|pendiente|ritirato|desistiu|pendente|ingetrokken",
);
pub const SCORE: Words = Words(
    "score|risk|probability|pd|ausfallwahrscheinlichkeit|risikoscore|punktzahl|puntuación|punteggio|pontuação",
);
pub const COUNT: Words = Words(
    "count|n|people|persons|applicants|applications|employees|headcount|total|students|pupils|anzahl|\
     bewerber|effectif|candidats|personas|solicitantes|persone|pessoas|aantal",
);

#[cfg(test)]
mod tests {
    use super::declines;

    #[test]
    fn declined_answers_are_told_from_groups() {
        let unknown = "Unknown|PREFER NOT TO SAY|Decline to self-identify|Not stated|Race Not Available|\
            I don't wish to answer|Don’t know|Did not answer|Information not provided by applicant|UNK|\
            Opt Out|Not Declared|No consta|Keine Angabe|Non renseigné|NS/NC|Não informado|Onbekend";
        assert_eq!(unknown.split('|').find(|answer| !declines(answer)), None);
        let known = "Other|Not Hispanic or Latino|No|None|Non-binary|Two or more races|Not disabled|\
            I am not a protected veteran|No religion|Never-married|Prefer to self-describe|No binario";
        assert_eq!(known.split('|').find(|answer| declines(answer)), None);
    }
}
