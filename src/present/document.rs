//! Views in a row, for a file or a terminal.

use super::blocks::Block;

#[derive(Default)]
pub struct Document {
    pub title: String,
    /// What stands under the title.
    pub cover: Vec<Block>,
    /// The page that follows the cover, ahead of the contents.
    pub summary: Vec<Block>,
    pub sections: Vec<(String, Vec<Block>)>,
    /// What made it, as JSON.
    pub settings: String,
}

/// Every figure's anchor.
pub fn anchors(blocks: &[Block]) -> Vec<&str> {
    fn own(block: &Block) -> Vec<&str> {
        if let Block::Figures(figures) = block {
            figures.iter().filter_map(|it| it.anchor.as_deref()).collect()
        } else if let Block::Folded(_, inner) = block {
            anchors(inner)
        } else {
            Vec::new()
        }
    }
    blocks.iter().flat_map(own).collect()
}
