//! The forum post's nine steps for one layer of liquid, with its four slips mended
//! (see `docs/oni.md`). The engine runs the short rule; a property test holds the two equal.

use sloshbox_elements::Fluid;
use sloshbox_kit::Clamp;

/// One tile's working. Masses are in kg; a flow is positive when it comes from the right.
#[derive(Clone, Copy, Debug, Default)]
pub struct NineSteps {
    pub current_mass: f32,
    pub mass_sent_left: f32,
    /// None if the cell to the right is not available.
    pub right_mass: Option<f32>,
    pub temp_mass: f32,
    pub inflow_using_current: Option<f32>,
    pub inflow_using_temp: Option<f32>,
    pub adjusted_inflow_using_temp: Option<f32>,
    pub use_flow: Option<bool>,
    pub unclamped_flow: Option<f32>,
    pub inflow_mass: f32,
    pub new_mass: f32,
    pub clamp: Option<Clamp>,
}

impl NineSteps {
    pub fn work_out(
        liquid: Fluid,
        current_mass: f32,
        mass_sent_left: f32,
        right_mass: Option<f32>,
    ) -> Self {
        let temp_mass = current_mass - mass_sent_left;
        let mut steps = Self {
            current_mass,
            mass_sent_left,
            right_mass,
            temp_mass,
            new_mass: temp_mass,
            ..Self::default()
        };
        let Some(right_mass) = right_mass else { return steps };

        let using_current = (right_mass - current_mass) / 4.0;
        let using_temp = (right_mass - temp_mass) / 4.0;
        // The post has using_temp - mass_sent_left / 4 here, which equals using_current by algebra.
        // Taking using_current makes the two equal in f32 as well.
        let adjusted = if mass_sent_left < 0.0 { using_current } else { using_temp };
        let use_flow = !(adjusted > 0.0 && using_current < 0.0);
        steps.inflow_using_current = Some(using_current);
        steps.inflow_using_temp = Some(using_temp);
        steps.adjusted_inflow_using_temp = Some(adjusted);
        steps.use_flow = Some(use_flow);
        if !use_flow {
            return Self { clamp: Some(Clamp::Stop), ..steps };
        }

        let unclamped = if adjusted.abs() < using_current.abs() { adjusted } else { using_current };
        let held = unclamped.max(-liquid.viscosity).min(liquid.viscosity);
        if held.abs() < liquid.min_horizontal_flow {
            steps.clamp = (unclamped != 0.0).then_some(Clamp::Minimum);
        } else {
            steps.inflow_mass = held;
            steps.clamp = (held != unclamped).then_some(Clamp::Cap);
        }
        Self { unclamped_flow: Some(unclamped), new_mass: temp_mass + steps.inflow_mass, ..steps }
    }
}
