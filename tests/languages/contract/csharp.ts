export const language = 'C#';

export const host = {
  file: 'CartTests.cs',
  around: 'public class CartTests {\n%s\n}',
  classname: 'CartTests',
  name: 'REQ_001_AddsItems',
};

export const files = {
  'tests/SumTests.cs': `namespace Demo;
public class SumTests { [Fact] public void Req001Adds() {
    // REQ-005
    Check("REQ-005");
  }
  [Trait("Requirement", "REQ-002")] public class Sum { [Fact] public void Nested() => Check(); }
  [Fact(Skip = "later")] public void Req003Skipped() { Check(); }
  [Fact] public void Req004Empty() { /* later */ }
  [Trait("Requirement", "REQ-005")] public void Helper() { Check(); }
}
`,
};
