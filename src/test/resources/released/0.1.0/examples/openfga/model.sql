-- The engine takes a model as JSON. In OpenFGA's language, this one reads:
--
--   type user
--   type team
--     relations
--       define member: [user]
--   type company
--     relations
--       define manager: [user]
--   type queue
--     relations
--       define company: [company]
--       define agent: [team#member]
--       define suspended: [user]
--       define reader: (agent or manager from company) but not suspended
select permissions.fga_write_authorization_model($${
  "schema_version": "1.1",
  "type_definitions": [
    {"type": "user"},
    {
      "type": "team",
      "relations": {"member": {"this": {}}},
      "metadata": {"relations": {"member": {"directly_related_user_types": [{"type": "user"}]}}}
    },
    {
      "type": "company",
      "relations": {"manager": {"this": {}}},
      "metadata": {"relations": {"manager": {"directly_related_user_types": [{"type": "user"}]}}}
    },
    {
      "type": "queue",
      "relations": {
        "company": {"this": {}},
        "agent": {"this": {}},
        "suspended": {"this": {}},
        "reader": {"difference": {
          "base": {"union": {"child": [
            {"computedUserset": {"relation": "agent"}},
            {"tupleToUserset": {"tupleset": {"relation": "company"}, "computedUserset": {"relation": "manager"}}}
          ]}},
          "subtract": {"computedUserset": {"relation": "suspended"}}
        }}
      },
      "metadata": {"relations": {
        "company": {"directly_related_user_types": [{"type": "company"}]},
        "agent": {"directly_related_user_types": [{"type": "team", "relation": "member"}]},
        "suspended": {"directly_related_user_types": [{"type": "user"}]}
      }}
    }
  ]
}$$);
