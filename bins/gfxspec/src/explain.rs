//! `explain`.

use cli_common::{Failure, Page, Result, Table};

pub(crate) fn run(id: Option<&str>) -> Result {
    let sections = repo_check::rule_sections();
    let mut page = Page::new();
    let Some(id) = id else {
        for (kind, rules) in &sections {
            let mut table = Table::of_fields();
            rules.iter().for_each(|rule| {
                _ = table.row([rule.id().to_owned(), rule.severity().to_string(), rule.summary()])
            });
            page.heading(kind.map_or("any kind", repo_check::Kind::name)).table(table);
        }
        return cli_common::print_page(&page);
    };
    let rule = repo_check::find_rule(id).map_err(Failure::usage)?;
    page.heading(format!("{id} ({})", rule.severity())).line(rule.summary()).gap();
    if !rule.explanation().is_empty() {
        page.code(&rule.explanation());
    }
    for (title, example) in
        [("Example", rule.bad_example()), ("Write instead", rule.good_example())]
    {
        if !example.is_empty() {
            page.heading(title).code(example);
        }
    }
    cli_common::print_page(&page)
}
