//! The host's data.

use serde::{Deserialize, Serialize};

#[derive(Clone, dlr::HostObject)]
pub struct Order {
    #[dlr(get)]
    pub tier: String,
    #[dlr(get)]
    pub country: String,
    #[dlr(get)]
    pub coupon: Option<String>,
    #[dlr(get)]
    pub total_cents: i64,
    items: Vec<Item>,
}

#[derive(Clone)]
struct Item {
    sku: String,
    quantity: i64,
    price: i64,
}

#[dlr::methods]
impl Order {
    pub fn item_count(&self) -> i64 {
        self.items.iter().map(|item| item.quantity).sum()
    }

    pub fn has_sku(&self, sku: &str) -> bool {
        self.items.iter().any(|item| item.sku == sku)
    }
}

pub fn order(index: i64) -> Order {
    let skus = if index % 4 == 0 { ["A", "B", "C"] } else { ["A", "C", "D"] };
    let item = |(position, sku): (i64, &str)| Item {
        sku: sku.into(),
        quantity: 1 + (index + position) % 5,
        price: 500 + (37 * index + 1100 * position) % 4000,
    };
    let items: Vec<Item> = (0..).zip(skus).map(item).collect();
    Order {
        tier: ["gold", "silver", "basic"][index as usize % 3].into(),
        country: ["DE", "US"][index as usize % 2].into(),
        coupon: (index % 5 == 0).then(|| "SAVE10".into()),
        total_cents: items.iter().map(|item| item.quantity * item.price).sum(),
        items,
    }
}

#[derive(Serialize, Deserialize, PartialEq)]
pub struct Catalogue {
    name: String,
    records: Vec<Record>,
}

#[derive(Serialize, Deserialize, PartialEq)]
struct Record {
    id: i64,
    name: String,
    price: f64,
    active: bool,
    tags: [String; 2],
    addr: Address,
}

#[derive(Serialize, Deserialize, PartialEq)]
struct Address {
    city: String,
    zip: String,
}

impl Catalogue {
    pub fn len(&self) -> i64 {
        self.records.len() as i64
    }
}

pub fn catalogue() -> Catalogue {
    let record = |id: i64| Record {
        id,
        name: format!("item {id}"),
        price: id as f64 * 1.25,
        active: id % 2 == 0,
        tags: ["new".into(), "sale".into()],
        addr: Address { city: "Berlin".into(), zip: format!("10{id:03}") },
    };
    Catalogue { name: "catalogue".into(), records: (0..100).map(record).collect() }
}
