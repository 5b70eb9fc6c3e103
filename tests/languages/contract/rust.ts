export const language = 'Rust';

export const host = { file: 'tests/cart.rs', around: '%s', classname: 'shop::cart', name: 'req_001_adds_items' };

export const files = {
  'src/lib.rs': `
#[test]
fn req_001_adds() {
    // REQ-005
    assert!(check(), "REQ-005");
}
/// Verifies REQ-002.
#[cfg(test)]
mod sum {
    #[tokio::test]
    async fn nested() { check().await; }
}
#[test]
#[ignore]
fn req_003_skipped() { check(); }
#[test]
fn req_004_empty() { /* later */ }
/// Verifies REQ-005.
fn helper() { check(); }
`,
};
