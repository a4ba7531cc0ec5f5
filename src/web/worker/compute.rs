//! A compute worker. It sees encoded columns and tasks, never a name or a value.

use std::borrow::Cow;

use wasm_bindgen::JsValue;

use crate::{
    analysis::jobs::Workspace,
    base::Problem,
    web::protocol::{Order, pack, unpack},
};

pub fn main() {
    let mut workspace = None;
    super::serve(move |order, parcel| match obey(&mut workspace, &order, &parcel) {
        Ok(output) => (JsValue::UNDEFINED, output),
        Err(problem) => (pack(&Err::<(), _>(problem)), JsValue::UNDEFINED),
    });
}

fn obey(
    workspace: &mut Option<Workspace>,
    order: &JsValue,
    parcel: &JsValue,
) -> Result<JsValue, Problem> {
    match (unpack(order)?, workspace) {
        (Order::Learn, workspace) => {
            *workspace = Some(Workspace::new(Cow::Owned(unpack(parcel)?)));
            Ok(JsValue::UNDEFINED)
        }
        (Order::Compute, Some(workspace)) => Ok(pack(&workspace.run(&unpack(parcel)?))),
        (Order::Compute, None) => Err(Problem::new("A job came before its data.")),
    }
}
