import { serve } from '../site/pool.js'
import { linksTask } from './links-task.js'

export default serve(linksTask)
